// Which way a figure points: at least, or at most.
import type { Span } from '../plain/plain.ts';
import { isValue } from './kinds.ts';
import { hasNegation } from './negation.ts';
import { phraseOf, type Place } from './sentence.ts';
import { matchesIn, textOf } from './spans.ts';

export type Side = 'above' | 'below';

export interface Bound extends Span {
  side: Side;
  /**
   * `limit` says what is allowed: 不得超过, "at least". `passing` says that a value goes past a mark: 超过, "exceeds".
   * `plain` may be either: 以下, "or less", ≤. `level` is the 以上 of 县级以上.
   */
  style: 'limit' | 'passing' | 'plain' | 'level';
}

const NOT = String.raw`(?:不得|不能|不应[当该]?|不可以?|不宜|不准|不允许|禁止|严禁|没有|不|未)(?:再|有)?|\b(?:(?:not|no|never|cannot)|\w+n['’]t) (?:(?:to|be|go|fall|for|take|weigh) ){0,2}`;
const ABOVE = String.raw`超过|超出|高于|高出|大于|多于|长于|晚于|迟于|(?<!\S)超|(?<=不)超|(?<=[不未已年届期])满(?![前后之时])|(?<=[不未])(?:达到?|到|足)|\b(?:(?:more|greater|higher|longer|later|larger|faster|heavier) than|exceed(?:s|ed|ing)?|in excess of|(?:above|over|beyond)(?= ?$))`;
const BELOW = String.raw`低于|小于|少于|短于|早于|\b(?:(?:less|fewer|lower|shorter|earlier|sooner|smaller|slower) than|(?:below|under)(?= ?$))`;
const COMPARISON = new RegExp(`(${NOT})?(?:(${ABOVE})|${BELOW})`, 'gi');

const LEAST = String.raw`至少|最少|最低|最短|最小|最早|起码|下限|\b(?:at least|minimum|at the earliest)\b`;
const MOST = String.raw`至多|最多|最高(?!人民)|最长|最大|最迟|最晚|至迟|上限|\b(?:at most|maximum|up to|capped at|at the latest)\b`;
// 最早提前3个月 is at most three months ahead, so such words say nothing plain of the figure's size.
const EXTREME = new RegExp(`(?!(?:最[早迟晚]|至迟).{0,4}提前)(?:(${LEAST})|${MOST})`, 'gi');
const SIGN = /(?:([≥≧⩾>＞]=?)|[≤≦⩽<＜]=?|\bwithin(?: the (?:first|next))?) ?$/gi;

const AFTER_ABOVE = String.raw`[及或]?以上|[以之]外|起步|[以之]后|or (?:more|greater|higher|longer|later|above|over)\b(?! than)|and (?:above|over|up)\b|(?:at least|minimum|at a minimum)\b(?= ?(?:$|[^\w ]))`;
const AFTER_BELOW = String.raw`[及或]?以下|[以之]?内|[以之]前|封顶|or (?:less|fewer|lower|shorter|earlier|below|under)\b(?! than)|and (?:below|under)\b|(?:at most|maximum)\b(?= ?(?:$|[^\w ]))`;
// A conversion or （含） may stand between: "4,536 kg (10,000 lb) or less".
const SUFFIX = new RegExp(
  String.raw`^[)）]? ?(?:[(（][^()（）]{1,24}[)）] ?)?(?:(${AFTER_ABOVE})|${AFTER_BELOW})`,
  'gi',
);
const DATE_SUFFIX = /^ ?(?:([后起])|前)/g;
const DATE_PREFIX = /\b(?:(after|from|since)|before|by|until) $/gi;
const RANGE = /^ ?(?:[(（][^()（）]{1,24}[)）] ?)?(?:[至到~～–—-]|to) ?$/;

// How many words may stand between a bound and its figure: 至少要保存10年, "a maximum speed of 50 km/h".
const MAX_GAP = { chinese: 10, latin: 24 };

export function boundOf({ sentence, figure }: Place): Bound | undefined {
  const { text } = sentence;
  const phrase = phraseOf(sentence, figure);
  if (!phrase) return undefined;
  const values = phrase.figures.filter(
    (other) => other === figure || (isValue(other) && other.needs.length > 0),
  );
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
    ifNear(first(before, EXTREME, 'limit'))
  );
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
  return gap.length <= (/[a-z]{2}/.test(gap) ? MAX_GAP.latin : MAX_GAP.chinese) && !hasNegation(gap);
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
