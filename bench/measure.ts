import type { Later } from '../test/system/programs.ts';

/** A row of the report. It misses its target if its value is over `atMost`. */
export interface Figure {
  name: string;
  value: number;
  unit: '' | '×' | ' ms' | ' s' | ' MiB';
  atMost?: number;
  /** What a ratio was taken from, or the like. */
  detail?: string;
}

/** `later` takes whatever must be stopped or deleted when the part ends. */
export type Part = (later: Later) => Promise<Figure[]>;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export const atOnce = <T>(count: number, work: (i: number) => Promise<T>): Promise<T[]> =>
  Promise.all(Array.from({ length: count }, (_, i) => work(i)));

export async function timeOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Work = (round: number) => unknown;

/** The median times of two jobs, after a round to warm up. They run by turns, so a busy machine slows both alike. */
export async function byTurns(rounds: number, first: Work, second: Work): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    times[0].push(await timeOf(() => first(round)));
    times[1].push(await timeOf(() => second(round)));
  }
  return [median(times[0].slice(1)), median(times[1].slice(1))];
}

export function ratio(name: string, [base, other]: [number, number], atMost?: number): Figure {
  return { name, value: other / base, unit: '×', atMost, detail: `${shown(base)} → ${shown(other)} ms` };
}

export const shown = (value: number): string =>
  value.toLocaleString('en-US', { maximumFractionDigits: value < 10 ? 2 : 0 });
