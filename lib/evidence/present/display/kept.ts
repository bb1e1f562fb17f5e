import type { Place } from '../../../contract/display.ts';
import { ELLIPSIS } from '../../../text/cut.ts';
import type { Span } from '../../read/plain/plain.ts';
import { unchanged } from '../../read/plain/rewrite.ts';
import { opening } from '../excerpt.ts';

/** Some stretches of a text, with an ellipsis for each gap. */
export interface Kept {
  text: string;
  /** Where a span of the whole text stands now. It has no place if one of its ends was left out. */
  placeOf(span: Span): Place | undefined;
}

const SENTENCE_END = /[\n。；]|[.;]\s/;

/** `stretches` are in order, and do not overlap. */
export function keep(whole: string, stretches: Span[]): Kept {
  let text = '';
  const moved = stretches.map((stretch) => {
    if (stretch.start > 0) text += ELLIPSIS;
    const by = text.length - stretch.start;
    text += whole.slice(stretch.start, stretch.end);
    return { ...stretch, by };
  });
  if ((stretches.at(-1)?.end ?? 0) < whole.length) text += ELLIPSIS;

  const shiftAt = (at: number): number | undefined =>
    moved.find(({ start, end }) => start <= at && at <= end)?.by;
  return {
    text,
    placeOf({ start, end }) {
      const [first, last] = [shiftAt(start), shiftAt(end)];
      return first === undefined || last === undefined ? undefined : [start + first, end + last];
    },
  };
}

/** All of `spans`, and as much around them as `room` allows. With no spans, the text's opening. */
export function stretchesAround(text: string, spans: Span[], room: number): Span[] {
  if (text.length <= room) return [{ start: 0, end: text.length }];
  if (spans.length === 0) return [{ start: 0, end: endWithin(text, 0, room) }];
  const spare = Math.max(0, room - spans.reduce((sum, { start, end }) => sum + end - start, 0));
  const reach = Math.floor(spare / spans.length / 2);

  const merged: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const [start, end] = [startWithin(text, span.start, reach), endWithin(text, span.end, reach)];
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** At a sentence's start, since a clause that has lost its "not" would mislead. */
function startWithin(text: string, at: number, reach: number): number {
  if (at <= reach) return 0;
  const end = SENTENCE_END.exec(text.slice(at - reach, at));
  return end ? at - reach + end.index + end[0].length : at;
}

export function endWithin(text: string, at: number, reach: number): number {
  if (text.length - at <= reach) return text.length;
  return at + Math.max(0, opening(unchanged(text.slice(at)), reach).length - ELLIPSIS.length);
}
