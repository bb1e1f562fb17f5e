// Fits an answer and its passages into a result's budget.
import { ELLIPSIS } from '../../text/cut.ts';
import type { Plain, Span } from '../plain/plain.ts';
import { shareRoom } from './budget.ts';
import { citedIn, type Examined } from './examine.ts';
import { excerpt, opening, roomFor } from './excerpt.ts';
import { linkedPlaces, relatedPlaces } from './places.ts';
import type { ShownAnswer } from './statements.ts';
import { withoutImages } from './without-images.ts';

/** What the passages keep of the budget, if they need it, however long the answer is. */
const PASSAGES_SHARE = 1 / 3;

export function fit(examined: Examined, maxChars: number): { answer: ShownAnswer; passages: string[] } {
  const passages = examined.sources.map(({ passage }) => withoutImages(passage).text);
  const wanted = sum(passages.map(({ length }) => length));
  const kept = Math.min(wanted, Math.floor(maxChars * PASSAGES_SHARE));
  const answer = fitAnswer(examined.answer, maxChars - kept);
  const room = maxChars - answer.text.length;
  return { answer, passages: wanted <= room ? passages : cutPassages(examined, room) };
}

function fitAnswer(answer: Plain, room: number): ShownAnswer {
  const whole = withoutImages(answer);
  const text = whole.text.length <= room ? whole.text : opening(whole.plain, room);
  const cut = text === whole.text ? text.length : text.length - ELLIPSIS.length;
  const placeOf = (span: Span) => {
    const place = whole.placeOf(span);
    return place.end <= cut ? place : undefined;
  };
  return { text, placeOf };
}

/** The linked sentences of all passages get their room first, and then the text around them. */
function cutPassages(examined: Examined, chars: number): string[] {
  const cited = citedIn(examined.checked);
  const passages = examined.sources.map((source) => {
    const whole = withoutImages(source.passage);
    const linked = linkedPlaces(examined, source).map(whole.placeOf);
    return { source, whole, linked, cited: cited.has(source.n) };
  });
  const forLinks = shareRoom(
    passages.map((each) => ({ ...each, length: Math.min(each.whole.text.length, roomFor(each.linked)) })),
    chars,
  );
  const forRest = shareRoom(
    passages.map((each, i) => ({ ...each, length: each.whole.text.length - (forLinks[i] ?? 0) })),
    chars - sum(forLinks),
  );

  const relatedIn = relatedPlaces(examined);
  return passages.map(({ source, whole, linked }, i) => {
    const room = (forLinks[i] ?? 0) + (forRest[i] ?? 0);
    if (whole.text.length <= room) return whole.text;
    return excerpt(whole.plain, room, [...linked, ...relatedIn(source).map(whole.placeOf)]);
  });
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
