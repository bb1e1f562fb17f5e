import type { Figure } from '../figures/figure.ts';

const NAMES = new Set('clause chapter subchapter table figure annex page standard stage document'.split(' '));

/** Whether a figure names a text or a part of one, as 第九条 and GB 7258 do. Other figures are values. */
export const isName = ({ kind }: Figure): boolean => kind !== undefined && NAMES.has(kind);

export const isValue = (figure: Figure): boolean => figure.kind !== undefined && !isName(figure);

const PERIODS = new Set(['day', 'working-day', 'month']);

/** Whether one could be written by mistake for the other. 30 days and 6 months are both deadlines. */
export function areAlike({ kind: a = '' }: Figure, { kind: b = '' }: Figure): boolean {
  return a === b || (PERIODS.has(a) && PERIODS.has(b));
}
