// Fits an answer and its passages into a result's budget.
import { ELLIPSIS } from '../../text/cut.ts';
import { judgementsIn } from '../judge/findings.ts';
import type { Plain, Span } from '../read/plain/plain.ts';
import { rawSpan } from '../read/plain/rewrite.ts';
import { shareRoom } from './budget.ts';
import type { Checked } from './checked.ts';
import { excerpt, opening, roomFor } from './excerpt.ts';
import { quotedPlaces, relatedPlaces } from './places.ts';
import { withoutImages } from './without-images.ts';

/** What the passages keep of the budget, if they need it, however long the answer is. */
const PASSAGES_SHARE = 1 / 3;

/** The answer that a caller sees. */
export interface Shown {
  text: string;
  /** Where a span of the plain answer stands in `text`. Undefined past its cut. */
  placeOf: (span: Span) => Span | undefined;
}

export const uncut = (plain: Plain): Shown => ({ text: plain.raw, placeOf: (span) => rawSpan(plain, span) });

export function fit(checked: Checked, maxChars: number): { answer: Shown; passages: string[] } {
  const passages = checked.library.sources.map(({ passage }) => withoutImages(passage).raw);
  const wanted = sum(passages.map(({ length }) => length));
  const answer = fitAnswer(
    checked.answer.plain,
    maxChars - Math.min(wanted, Math.floor(maxChars * PASSAGES_SHARE)),
  );
  const room = maxChars - answer.text.length;
  return { answer, passages: wanted <= room ? passages : cutPassages(checked, room) };
}

export function fitAnswer(answer: Plain, room: number): Shown {
  const whole = withoutImages(answer);
  const text = opening(whole, room);
  const cut = text === whole.raw ? text.length : text.length - ELLIPSIS.length;
  return {
    text,
    placeOf(span) {
      const place = rawSpan(whole, span);
      return place.end <= cut ? place : undefined;
    },
  };
}

/** The sources that the answer's marks name, with those that it then quotes. */
export function citedSources({ marks, findings }: Checked): Set<number> {
  const marked = marks.flatMap(({ sources = [] }) => sources);
  const quoted = judgementsIn(findings).flatMap(({ quotes }) => quotes.map(({ source }) => source));
  return new Set(marked.length > 0 ? [...marked, ...quoted] : []);
}

/** The quoted provisions of all passages get their room first, and then the text around them. */
function cutPassages(checked: Checked, chars: number): string[] {
  const cited = citedSources(checked);
  const passages = checked.library.sources.map((source) => {
    const whole = withoutImages(source.passage);
    const inRaw = (places: Span[]) => places.map((place) => rawSpan(whole, place));
    return { source, whole, inRaw, quoted: inRaw(quotedPlaces(checked, source)), cited: cited.has(source.n) };
  });
  const forQuotes = shareRoom(
    passages.map((each) => ({ ...each, length: Math.min(each.whole.raw.length, roomFor(each.quoted)) })),
    chars,
  );
  const forRest = shareRoom(
    passages.map((each, i) => ({ ...each, length: each.whole.raw.length - (forQuotes[i] ?? 0) })),
    chars - sum(forQuotes),
  );
  return passages.map(({ source, whole, inRaw, quoted }, i) => {
    const room = (forQuotes[i] ?? 0) + (forRest[i] ?? 0);
    return whole.raw.length <= room
      ? whole.raw
      : excerpt(whole, room, [...quoted, ...inRaw(relatedPlaces(checked, source))]);
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
