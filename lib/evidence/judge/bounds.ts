// Which way a figure points: at least, or at most.
import { isValue } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import { leadInOf, phraseOf, type Place, type Sentence } from '../read/sentence.ts';
import { matchesIn, textOf } from '../read/spans.ts';
import { COMPARISON, DATE_PREFIX, DATE_SUFFIX, EXTREME, RANGE, SIGN, SUFFIX } from '../vocabulary/bounds.ts';
import { NEGATION } from '../vocabulary/force.ts';

export type Side = 'above' | 'below';

export interface Bound extends Span {
  side: Side;
  /**
   * `limit` says what is allowed: 不得超过, "at least". `passing` says that a value goes past a mark: 超过, "exceeds".
   * `plain` may be either: 以下, "or less", ≤. `level` is the 以上 of 县级以上.
   */
  style: 'limit' | 'passing' | 'plain' | 'level';
}

// How many words may stand between a bound and its figure: 至少要保存10年, "a maximum speed of 50 km/h".
const MAX_GAP = { chinese: 10, latin: 24 };

export function boundOf({ sentence, figure }: Place): Bound | undefined {
  const { text } = sentence;
  const phrase = phraseOf(sentence, figure);
  if (!phrase) return undefined;
  const values = phrase.figures.filter((other) => other === figure || isValue(other));
  const at = values.indexOf(figure);
  const before = { start: values[at - 1]?.end ?? phrase.start, end: figure.start };
  const after = { start: figure.end, end: Math.min(sentence.end, figure.end + 48) };
  const isDate = figure.kind === 'date';

  const first = (span: Span, pattern: RegExp, style: Bound['style']): Bound | undefined => {
    const found = matchesIn(text, span, pattern).at(-1);
    return found && { start: found.start, end: found.end, side: found.match[1] ? 'above' : 'below', style };
  };
  const ifNear = (bound?: Bound) =>
    bound && isNear(text.slice(bound.end, figure.start)) ? bound : undefined;
  const next = values[at + 1];
  const opensRange = next && RANGE.test(text.slice(figure.end, next.start));
  if (opensRange || (at > 0 && RANGE.test(textOf(text, before))))
    return { start: figure.start, end: figure.end, side: opensRange ? 'above' : 'below', style: 'plain' };
  return (
    ifNear(comparisonsIn(text, before).at(-1)) ??
    first(before, SIGN, 'plain') ??
    first(after, SUFFIX, 'plain') ??
    (isDate ? (first(after, DATE_SUFFIX, 'plain') ?? first(before, DATE_PREFIX, 'plain')) : undefined) ??
    ifNear(first(before, EXTREME, 'limit')) ??
    handedOn(sentence)
  );
}

/** A lead-in may give the bound of all its items: 应不大于： */
function handedOn(sentence: Sentence): Bound | undefined {
  const leadIn = leadInOf(sentence);
  const bound = leadIn && comparisonsIn(leadIn.text, leadIn).at(-1);
  return bound &&
    leadIn.end - bound.end <= MAX_GAP.chinese &&
    !leadIn.figures.some(({ start }) => start >= bound.end)
    ? bound
    : undefined;
}

export function comparisonsIn(text: string, span: Span): Bound[] {
  return matchesIn(text, span, COMPARISON).map(({ start, end, match: [, not, above] }) => ({
    start,
    end,
    side: Boolean(above) === Boolean(not) ? 'below' : 'above',
    style: not ? 'limit' : 'passing',
  }));
}

function isNear(gap: string): boolean {
  return gap.length <= (/[a-z]{2}/.test(gap) ? MAX_GAP.latin : MAX_GAP.chinese) && !NEGATION.test(gap);
}

/** The 以上 of 县级以上. */
export function levelsIn(text: string, span: Span): Bound[] {
  return matchesIn(text, span, /(?<=级)以(?:(上)|下)/g).map(({ start, end, match }) => ({
    start,
    end,
    side: match[1] ? 'above' : 'below',
    style: 'level',
  }));
}

/** The same words with spaces for their comparisons, whose "not" negates nothing else. */
export const withoutBounds = (words: string): string =>
  words.replace(COMPARISON, (found) => ' '.repeat(found.length));
