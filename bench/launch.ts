import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Contender } from './contenders.ts';
import { SECRET } from './tokens.ts';

const MAX_LIFE_MS = 30 * 60_000;
// Nothing else of this shell reaches a server: no proxy, no NODE_OPTIONS, and no REDIS_URL or collector.
const INHERITED = ['PATH', 'HOME', 'SystemRoot', 'PYTHONPATH'];

export interface Usage {
  /** User and system time of all threads. */
  cpuMs: number;
  /** The heap, and the buffers that it holds. Node only. */
  heapBytes: number;
  peakRssBytes: number | null;
}

export interface Running {
  contender: Contender;
  url: string;
  /** Its working directory, which goes when it stops. */
  folder: string;
  auditFile: string;
  metricsPort?: number;
  /** Its last lines. */
  log(): string;
  usage(): Promise<Usage>;
  usageAfterGc(): Promise<Usage>;
  stop(): Promise<void>;
}

/** Starts a server in a process and an empty folder of its own, and resolves once it listens. */
export async function launch(contender: Contender, backendUrl: string, settings = {}): Promise<Running> {
  const folder = mkdtempSync(join(tmpdir(), 'bench-'));
  const auditFile = join(folder, 'audit.jsonl');
  const env = {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    NODE_ENV: 'production',
    BACKEND_URL: backendUrl,
    JWT_SECRET: SECRET,
    MCP_PORT: '0',
    METRICS_PORT: '0',
    AUDIT_LOG: auditFile,
    ...contender.settings,
    ...settings,
  };
  const [program, ...args] = contender.command;
  const child = spawn(program, args, { cwd: folder, env, timeout: MAX_LIFE_MS, killSignal: 'SIGKILL' });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  // A dead server shows as a missing answer, with its log.
  child.stdin.on('error', () => undefined);
  let log = '';
  const closed = once(child, 'close').finally(() => rmSync(folder, { recursive: true, force: true }));
  const died = (): Error => new Error(`${contender.name} ended early.\n${log}`);

  const listening = await new Promise<{ url: string; metrics_port?: number }>((resolve, reject) => {
    createInterface({ input: child.stderr }).on('line', (line) => {
      log = `${log}${line}\n`.slice(-2000);
      if (/"msg": ?"listening"/.test(line)) resolve(JSON.parse(line));
    });
    closed.then(() => reject(died()), reject);
  });

  async function ask(line: string): Promise<Usage> {
    child.stdin.write(`${line}\n`);
    const { done, value } = await answers.next();
    if (done) throw died();
    return JSON.parse(value);
  }

  return {
    contender,
    url: listening.url,
    folder,
    auditFile,
    metricsPort: listening.metrics_port,
    log: () => log,
    usage: () => ask('usage'),
    usageAfterGc: () => ask('collect'),
    async stop() {
      child.stdin.end();
      await closed;
    },
  };
}
