import type { Mark } from './marks.ts';

const MAX_CITED = 100;

/** The sources that marks point at, in order, out of `count`. */
export function citedBy(marks: Mark[], count: number): number[] {
  const cited = new Set<number>();
  for (const [first, last] of marks.flatMap(({ ranges }) => ranges)) {
    for (let n = Math.max(1, first); n <= Math.min(last, count) && cited.size < MAX_CITED; n++) cited.add(n);
  }
  return [...cited].sort((a, b) => a - b);
}
