import type { Plain } from './plain.ts';
import { type Changes, cut, type Edit, lastWhere, spanOf } from './rewrite.ts';

// All but a single space or tab within a line.
const RUN = /\s{2,}|\n|^\s|\s$/g;

/** Leaves one character of each run of white space, and none at the ends. A table's row becomes one line. */
export function whitespace({ text, parts }: Plain): Changes {
  const rows = parts.filter(({ kind }) => kind === 'row').sort((a, b) => a.start - b.start);
  const edits: Edit[] = [];
  for (const match of text.matchAll(RUN)) {
    const { start, end } = spanOf(match);
    if (start === 0 || end === text.length) {
      edits.push(cut(start, end));
      continue;
    }
    const lineEnd = match[0].indexOf('\n');
    const kept = start + Math.max(lineEnd, 0);
    const row = lastWhere(rows, (each) => each.start < start);
    // Cut around the character that is kept, so that an empty cell stays on its own side of a line's end.
    if (start < kept) edits.push(cut(start, kept));
    if (lineEnd !== -1 && row && end < row.end) edits.push({ start: kept, end: kept + 1, text: ' ' });
    if (kept + 1 < end) edits.push(cut(kept + 1, end));
  }
  return { edits };
}
