// Cuts a raw text. Every span here is one in that text.
import { characterStart, ELLIPSIS } from '../../text/cut.ts';
import type { Plain, Span } from '../read/plain/plain.ts';
import { plainSpan, rawSpan } from '../read/plain/rewrite.ts';

const NUMERAL = /[-−\d０-９.,×^⁰¹²³⁴-⁹⁻〇零一二两三四五六七八九十百千万亿]/;
const MAX_NUMBER_CHARS = 16;
/** An ellipsis on each side of a stretch. */
const MARKS_CHARS = 2 * ELLIPSIS.length;

/**
 * At most `room` units of a text, with an ellipsis at each cut. It holds as many of `places` as fit whole, the
 * first ones first, and as much around them as is left.
 */
export function excerpt(plain: Plain, room: number, places: Span[]): string {
  const { raw } = plain;
  const [best] = places;
  if (raw.length <= room || !best || room <= 3 * MARKS_CHARS) return opening(plain, room);

  let kept: Span[] = [];
  for (const place of places) if (roomFor([...kept, place]) <= room) kept = merged([...kept, place]);
  if (kept.length === 0) kept = [middleOf(best)];

  return widest(kept, room, raw.length)
    .map(({ start, end }) => {
      const inside = kept.filter(
        (place) => start <= place.start && place.end <= end && place.start < place.end,
      );
      const from = Math.min(cutPoint(plain, start, 1), inside[0]?.start ?? end);
      const to = Math.max(cutPoint(plain, end, -1), inside.at(-1)?.end ?? start);
      return (from > 0 ? ELLIPSIS : '') + raw.slice(from, to) + (to < raw.length ? ELLIPSIS : '');
    })
    .join('\n');
}

/** The start of a text, in at most `room` units, with an ellipsis if it was cut. */
export function opening(plain: Plain, room: number): string {
  if (plain.raw.length <= room) return plain.raw;
  return room < 1 ? '' : plain.raw.slice(0, cutPoint(plain, room - ELLIPSIS.length, -1)) + ELLIPSIS;
}

/** The room that an excerpt of just these places takes. */
export function roomFor(places: Span[]): number {
  const stretches = merged(places);
  const lineBreaks = Math.max(0, stretches.length - 1);
  return stretches.reduce((sum, { start, end }) => sum + end - start + MARKS_CHARS, lineBreaks);
}

/** The places, each widened by the most that fits. They merge as they grow, which frees room for all. */
function widest(places: Span[], room: number, length: number): Span[] {
  const widened = (reach: number) =>
    merged(
      places.map(({ start, end }) => ({
        start: Math.max(0, start - reach),
        end: Math.min(length, end + reach),
      })),
    );
  let [fits, tooWide] = [0, room];
  while (tooWide - fits > 1) {
    const reach = Math.floor((fits + tooWide) / 2);
    if (roomFor(widened(reach)) <= room) fits = reach;
    else tooWide = reach;
  }
  return widened(fits);
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

function middleOf({ start, end }: Span): Span {
  const middle = Math.floor((start + end) / 2);
  return { start: middle, end: middle };
}

/** Moves a cut out of a character, and out of a number as a person reads it: `十 五 日` must not become `五 日`. */
function cutPoint(plain: Plain, index: number, direction: 1 | -1): number {
  const { raw, text } = plain;
  const inNumber = (at: number) => NUMERAL.test(text[at - 1] ?? '') && NUMERAL.test(text[at] ?? '');
  const from = plainSpan(plain, { start: index, end: index }).start;
  let at = from;
  while (inNumber(at) && Math.abs(at - from) < MAX_NUMBER_CHARS) at += direction;
  const moved = at === from ? index : rawSpan(plain, { start: at, end: at }).start;
  const cut = direction === 1 ? Math.max(index, moved) : Math.min(index, moved);
  return characterStart(raw, cut) === cut ? cut : cut + direction;
}
