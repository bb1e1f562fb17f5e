import { createHash } from 'node:crypto';

export interface Random {
  /** A whole number from 0 up to, but not including, the limit. */
  below(limit: number): number;
  pick<T>(items: readonly T[]): T;
}

/** The same draws for the same seed, on every machine. */
export function seededRandom(seed: string): Random {
  let draws = 0;
  const below = (limit: number) =>
    createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % limit;
  return { below, pick: (items) => items[below(items.length)]! };
}
