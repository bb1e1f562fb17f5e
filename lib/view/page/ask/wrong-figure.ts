import type { DisplayStatement } from '../../../contract/display.ts';
import type { Verdict } from '../../../contract/statement.ts';

const NEXT_DIGIT = new Map(
  ['1234567891', '一二三四五六七八九二'].flatMap((digits) =>
    Array.from({ length: 9 }, (_, i) => [digits[i], digits[i + 1]] as const),
  ),
);
// The first digit of a number with a common unit, but not of a year: nobody writes 3023 by mistake.
// It only has to find one figure, and the server does the checking.
const UNIT =
  '[%％年月日天倍次元万]|个|公里|小时|分钟|percent|(?:working )?days?|months?|years?|hours?|minutes?|k?m|mg|g/';
const FIRST_DIGIT = new RegExp(
  String.raw`(?<![\w.,第一二三四五六七八九十百千])(?:[1-9](?!\d{3} ?年)(?=[\d,.]{0,12} ?(?:${UNIT}))|[一二三四五六七八九十](?=[一二三四五六七八九十百千]{0,6}(?:${UNIT})))`,
  'g',
);

/**
 * The text with one figure made wrong, to show what the check does. The figure is one whose statement has a provision,
 * since only that can differ, and at best a linked one, which is sure to. Undefined if there is none.
 */
export function withWrongFigure(text: string, statements: DisplayStatement[] = []): string | undefined {
  const figures = [...text.matchAll(FIRST_DIGIT)];
  const firstIn = (wanted: Verdict) =>
    figures.find(({ index }) =>
      statements.some(
        ({ verdict, place }) => verdict === wanted && place && place[0] <= index && index < place[1],
      ),
    );
  const figure = firstIn('linked') ?? firstIn('reworded');
  if (!figure) return undefined;
  const { 0: digit, index } = figure;
  return text.slice(0, index) + (NEXT_DIGIT.get(digit) ?? `二${digit}`) + text.slice(index + 1);
}
