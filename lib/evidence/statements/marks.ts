import { matchAt } from '../figures/sticky.ts';
import type { Plain } from '../plain/plain.ts';

/** A citation mark, such as `[1]` or `【2-4】`. */
export interface Mark {
  start: number;
  end: number;
  /** First and last source number of each item; a single number is both. Empty if the target cannot be known. */
  ranges: [number, number][];
  /** Whether it is written counting from zero. Its `ranges` count from 1 all the same. */
  fromZero: boolean;
}

const LABEL = String.raw`(?:\^|(?:sources?|docs?|documents?|passages?|refs?|citation|来源|文档|资料|参考|片段)[ :：]{0,2})?`;
const NUMBER = '[0-9０-９]{1,3}';
const ITEM = `${LABEL}${NUMBER}(?: ?[-–—~～－] ?${NUMBER})?`;
// Brackets before a serial number hold the year of an official document: 国发[98]3号.
const NO_SERIAL = '(?!(?<=[0-9０-９]{2}.) ?第?[0-9０-９]{1,5} ?号)';
const MARK = new RegExp(
  String.raw`[[【［〔] ?(${ITEM}(?: ?[,，、;；] ?${ITEM}){0,19})(?:†[^\]】\n]{0,40})? ?\\?[\]】］〕]${NO_SERIAL}`,
  'gi',
);
const RANGE = /(\d+)(?: ?[-–—~] ?(\d+))?/g;

export function* findMarks(plain: Plain | string): Generator<Mark> {
  const text = typeof plain === 'string' ? plain : plain.text;
  // MARK is not sticky, so this searches on from `end`. matchAll would copy the long pattern for every text.
  for (let end = 0, match; (match = matchAt(MARK, text, end));) {
    end = match.index + match[0].length;
    const ranges = rangesOf(match[1] ?? '');
    if (!isInterval(ranges)) yield { start: match.index, end, ranges, fromZero: false };
  }
}

/** The source numbers that an answer cites, whether or not there are such sources. */
export function citedNumbers(answer: string): Set<number> {
  // Each range is spelled out once, however often a hostile answer repeats it.
  const reach = new Map<number, number>();
  for (const { ranges } of findMarks(answer)) {
    for (const [first, last] of ranges) reach.set(first, Math.max(last, reach.get(first) ?? 0));
  }
  const cited = new Set<number>();
  for (const [first, last] of reach) for (let n = first; n <= last; n++) cited.add(n);
  return cited;
}

/** The answer with its marks blanked, so that their numbers are not read as figures. Offsets stay. */
export function withoutMarks(answer: string, marks: Mark[]): string {
  let text = '';
  // Not spaces: the words on the two sides of a mark are not one figure.
  for (const { start, end } of marks) text += answer.slice(text.length, start) + '|'.repeat(end - start);
  return text + answer.slice(text.length);
}

function rangesOf(items: string): [number, number][] {
  const single = Number(items);
  if (!Number.isNaN(single)) return [[single, single]];
  return Array.from(items.normalize('NFKC').matchAll(RANGE), ([, from, to = from]) => [
    Math.min(Number(from), Number(to)),
    Math.max(Number(from), Number(to)),
  ]);
}

/** `[0, 5]` and `[50-120]` are mathematics: nobody cites from zero, or a hundred sources. */
function isInterval(ranges: [number, number][]): boolean {
  const several = ranges.length > 1 || ranges.some(([first, last]) => first < last);
  return several && ranges.some(([first, last]) => first === 0 || last >= 100);
}
