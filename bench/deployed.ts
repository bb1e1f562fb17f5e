import { readFileSync } from 'node:fs';

/** The heap's cap and the memory limit that deploy/ sets. */
export function deployed(): { NODE_OPTIONS: string; limitMib: number } {
  return {
    NODE_OPTIONS: valueIn('Dockerfile', /NODE_OPTIONS="(.*)"/),
    limitMib: Number(valueIn('compose.yaml', /mem_limit: (\d+)m/)),
  };
}

function valueIn(file: string, pattern: RegExp): string {
  const value = pattern.exec(readFileSync(new URL(`../deploy/${file}`, import.meta.url), 'utf8'))?.[1];
  if (value === undefined) throw new Error(`deploy/${file} has no line like ${pattern.source}.`);
  return value;
}
