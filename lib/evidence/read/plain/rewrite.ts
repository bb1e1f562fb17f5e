import type { Move, Part, Plain, Span } from './plain.ts';

/** Puts `text` in the place of a span. */
export interface Edit extends Span {
  text: string;
}

/** What one step found, with spans in the text that it was given. The edits do not overlap. */
export interface Changes {
  edits: Edit[];
  parts?: Part[];
}

export function unchanged(raw: string): Plain {
  return { raw, text: raw, parts: [], steps: [] };
}

/** Applies the edits, and extends the way back to the raw text by them. */
export function rewrite(before: Plain, { edits, parts = [] }: Changes): Plain {
  if (edits.length === 0 && parts.length === 0) return before;
  const moves: Move[] = [];
  const pieces: string[] = [];
  let [copied, length] = [0, 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(before.text.slice(copied, start), text);
    length += start - copied + text.length;
    moves.push({ before: { start, end }, after: { start: length - text.length, end: length } });
    copied = end;
  }
  return {
    raw: before.raw,
    text: pieces.join('') + before.text.slice(copied),
    parts: [...before.parts, ...parts].map((part) => ({ ...part, ...carry(part, moves, 'before', 'after') })),
    steps: [...before.steps, moves],
  };
}

/** Where a span of the plain text stands in the raw text. */
export function rawSpan({ steps }: Pick<Plain, 'steps'>, { start, end }: Span): Span {
  return steps.reduceRight((span, moves) => carry(span, moves, 'after', 'before'), { start, end });
}

/** Where a span of the raw text stands in the plain text. */
export function plainSpan({ steps }: Pick<Plain, 'steps'>, { start, end }: Span): Span {
  return steps.reduce((span, moves) => carry(span, moves, 'before', 'after'), { start, end });
}

/** A span takes in the whole of each edit that it touches, but nothing that only one text has at its edges. */
function carry({ start, end }: Span, moves: Move[], from: keyof Move, to: keyof Move): Span {
  const shiftAfter = (move?: Move) => (move ? move[to].end - move[from].end : 0);
  const first = lastWhere(moves, (move) => move[from].start <= start);
  const last = lastWhere(moves, (move) => move[from].start < end);
  const newStart = first && start < first[from].end ? first[to].start : start + shiftAfter(first);
  const newEnd = last && end < last[from].end ? last[to].end : end + shiftAfter(last);
  return { start: newStart, end: start < end ? Math.max(newStart, newEnd) : newStart };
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
