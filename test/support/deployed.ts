import { readFileSync } from 'node:fs';

const MEMORY_VARIABLES = ['NODE_OPTIONS', 'MALLOC_ARENA_MAX', 'MALLOC_MMAP_THRESHOLD_'];

/** The memory limit that deploy/ sets, and the variables that keep the process within it. */
export function deployed(): { env: Record<string, string>; limitMib: number } {
  return {
    env: Object.fromEntries(
      MEMORY_VARIABLES.map((name) => [name, valueIn('Dockerfile', new RegExp(`${name}="(.*)"`))]),
    ),
    limitMib: Number(valueIn('compose.yaml', /mem_limit: (\d+)m/)),
  };
}

function valueIn(file: string, pattern: RegExp): string {
  const value = pattern.exec(readFileSync(new URL(`../../deploy/${file}`, import.meta.url), 'utf8'))?.[1];
  if (value === undefined) throw new Error(`deploy/${file} has no line like ${pattern.source}.`);
  return value;
}
