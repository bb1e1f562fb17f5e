import { extname } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';

/** A caller holds one at most, so another is free for everyone else. More would not fit in 512 MiB. */
export const THREADS = 2;
const HEAP_MIB = 96;

export interface Threads {
  pool: Piscina;
  timeLimitMs: number;
}

/** Idle threads do not keep the process alive. */
export function startThreads(tasks: URL, timeLimitMs: number): Threads {
  // This flag would override `resourceLimits`. The main thread's heap is sized by now, and keeps its limit.
  setFlagsFromString('--max-old-space-size=0');
  const pool = new Piscina({
    filename: tasks.href,
    execArgv: tasks.pathname.endsWith('.ts') ? withTsx() : [],
    minThreads: THREADS,
    maxThreads: THREADS,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB, maxYoungGenerationSizeMb: 12 },
    recordTiming: false,
  });
  // A thread that dies while idle is replaced. One that cannot start fails its next task, which is logged.
  pool.on('error', () => undefined);
  return { pool, timeLimitMs };
}

/** For running from source. On Node 20, `--import tsx` does nothing in a thread. */
function withTsx(): string[] {
  const preload = `import { register } from '${import.meta.resolve('tsx/esm/api')}'; register();`;
  return [
    '--no-warnings',
    '--no-experimental-require-module',
    `--import=data:text/javascript,${encodeURIComponent(preload)}`,
  ];
}

let shared: Threads | undefined;

/** The cores belong to the process, so all its sidecars use the same threads. */
export function sharedThreads(): Threads {
  return (shared ??= startThreads(new URL(`tasks${extname(import.meta.url)}`, import.meta.url), 20_000));
}
