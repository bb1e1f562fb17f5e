import type { Random } from '../../test/support/random.ts';

/** A kind of figure: how to find it in a regulation, spell it otherwise, and get it wrong. */
export interface Kind {
  name: string;
  /** Global. */
  pattern: RegExp;
  /** The value to alter, and the spellings of the figure with any value in its place. */
  read(match: string[]): { value: number; spell: (value: number) => string[] };
  /** Wrong values to choose from; by default those of `nearMisses`. */
  mistakes?(value: number): number[];
}

/** Slips that look right: a neighbour, a half, a double, a lost or added zero. Round values stay round. */
function nearMisses(value: number): number[] {
  const step = value % 5 === 0 ? Math.max(5, 10 ** Math.floor(Math.log10(value))) : 1;
  return [
    value + step,
    value - step,
    value + 2 * step,
    value * 2,
    value * 3,
    value / 2,
    value * 1.5,
    value * 10,
  ]
    .map((other) => Number(other.toPrecision(10)))
    .filter((other) => Number.isInteger(other) || !Number.isInteger(value));
}

export const neighbours = (value: number) => [-10, -3, -2, -1, 1, 2, 3, 10].map((step) => value + step);

export function mistake(kind: Kind, value: number, random: Random): number {
  const values = kind.mistakes?.(value) ?? nearMisses(value);
  return random.pick(values.filter((other) => other > 0 && other !== value));
}
