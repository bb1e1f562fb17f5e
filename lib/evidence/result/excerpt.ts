import { characterStart, ELLIPSIS } from '../../text/cut.ts';
import type { Span } from '../statements/focus.ts';

const NUMERAL = /[\d０-９.,〇零一二两三四五六七八九十百千万亿]/;
const MAX_NUMBER_CHARS = 16;
// Less than this around a place would not show what its figure is about.
const MIN_STRETCH_CHARS = 120;
/** An ellipsis on each side of a stretch, and a line break before the next. */
const MARKS_CHARS = 2 * ELLIPSIS.length + 1;

/** At most `room` units of a passage: a stretch around as many of `places` as fit, with an ellipsis at each cut. */
export function excerpt(text: string, room: number, places: Span[]): string {
  if (text.length <= room) return text;
  const centres = places
    .slice(0, Math.max(1, Math.floor(room / MIN_STRETCH_CHARS)))
    .map(({ start, end }) => Math.floor((start + end) / 2))
    .sort((a, b) => a - b);
  if (centres.length === 0 || room <= 2 * MARKS_CHARS) return opening(text, room);

  // The widest reach that fits: stretches merge as they grow, which frees room for all.
  let [fits, tooWide] = [0, room];
  while (tooWide - fits > 1) {
    const reach = Math.floor((fits + tooWide) / 2);
    const chars = stretches(centres, reach, text.length).reduce(
      (sum, { start, end }) => sum + end - start + MARKS_CHARS,
      0,
    );
    if (chars <= room) fits = reach;
    else tooWide = reach;
  }
  return stretches(centres, fits, text.length)
    .map(({ start, end }) => {
      const kept = text.slice(cutPoint(text, start, 1), cutPoint(text, end, -1));
      return (start > 0 ? ELLIPSIS : '') + kept + (end < text.length ? ELLIPSIS : '');
    })
    .join('\n');
}

/** The start of a text, in at most `room` units, with an ellipsis if it was cut. */
export function opening(text: string, room: number): string {
  if (text.length <= room) return text;
  return room < 1 ? '' : text.slice(0, cutPoint(text, room - ELLIPSIS.length, -1)) + ELLIPSIS;
}

function stretches(centres: number[], reach: number, length: number): Span[] {
  const merged: Span[] = [];
  for (const centre of centres) {
    const [start, end] = [Math.max(0, centre - reach), Math.min(length, centre + reach)];
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = end;
    else merged.push({ start, end });
  }
  return merged;
}

/** Moves a cut out of a character, and out of a number: 15日 must not become 5日. */
function cutPoint(text: string, index: number, direction: 1 | -1): number {
  const inNumber = (at: number): boolean => NUMERAL.test(text[at - 1] ?? '') && NUMERAL.test(text[at] ?? '');
  let at = index;
  while (inNumber(at) && Math.abs(at - index) < MAX_NUMBER_CHARS) at += direction;
  return characterStart(text, at) === at ? at : at + direction;
}
