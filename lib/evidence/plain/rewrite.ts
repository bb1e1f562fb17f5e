import type { Part, Plain, Span } from './plain.ts';

/** Puts `text` in the place of a span. */
export interface Edit extends Span {
  text: string;
}

/** What one step found, with spans in the text that it was given. The edits do not overlap. */
export interface Changes {
  edits: Edit[];
  parts?: Part[];
}

/** An edit's place in the text that is left, and in the text that is entered. */
type Move = [from: Span, to: Span];

export function unchanged(raw: string): Plain {
  const same = ({ start, end }: Span) => ({ start, end });
  return { raw, text: raw, parts: [], rawSpan: same, plainSpan: same };
}

/** Applies the edits, and extends the way back to the raw text by them. */
export function rewrite(before: Plain, { edits, parts = [] }: Changes): Plain {
  if (edits.length === 0 && parts.length === 0) return before;
  const forward: Move[] = [];
  let text = '';
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    text += before.text.slice(copied, edit.start) + edit.text;
    forward.push([edit, { start: text.length - edit.text.length, end: text.length }]);
    copied = edit.end;
  }
  const backward = forward.map(([from, to]): Move => [to, from]);
  return {
    raw: before.raw,
    text: text + before.text.slice(copied),
    parts: [...before.parts, ...parts].map((part) => ({ ...part, ...carry(part, forward) })),
    rawSpan: (span) => before.rawSpan(carry(span, backward)),
    plainSpan: (span) => carry(before.plainSpan(span), forward),
  };
}

/** A span takes in the whole of each edit that it touches, but nothing that only one text has at its edges. */
function carry({ start, end }: Span, moves: Move[]): Span {
  const first = lastWhere(moves, ([from]) => from.start <= start);
  const last = lastWhere(moves, ([from]) => from.start < end);
  const newStart = first && start < first[0].end ? first[1].start : start + shiftAfter(first);
  const newEnd = last && end < last[0].end ? last[1].end : end + shiftAfter(last);
  return { start: newStart, end: start < end ? Math.max(newStart, newEnd) : newStart };
}

function shiftAfter(move: Move | undefined): number {
  return move ? move[1].end - move[0].end : 0;
}

/** A binary search, in a list whose items pass the test up to some point. */
export function lastWhere<T>(items: T[], test: (item: T) => boolean): T | undefined {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const item = items[middle];
    if (item !== undefined && test(item)) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

/** An edit for each match of a global pattern that `replace` changes. */
export function editsOf(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): Edit[] {
  const edits: Edit[] = [];
  for (const match of text.matchAll(pattern)) {
    const replacement = replace(match);
    if (replacement !== match[0]) edits.push({ ...spanOf(match), text: replacement });
  }
  return edits;
}

export function spanOf({ index, 0: matched }: RegExpExecArray): Span {
  return { start: index, end: index + matched.length };
}

/** Takes out a span. */
export function cut(start: number, end: number): Edit {
  return { start, end, text: '' };
}
