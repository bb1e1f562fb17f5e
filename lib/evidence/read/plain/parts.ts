import type { Part, Plain } from './plain.ts';

const OUTERMOST_FIRST: Part['kind'][] = ['table', 'row', 'cell', 'heading', 'formula', 'sup', 'sub', 'image'];

/** The parts in order, without white space at their ends, and without those that hold nothing. */
export function tidyParts(plain: Plain): Plain {
  const { text } = plain;
  const rank = ({ kind }: Part) => OUTERMOST_FIRST.indexOf(kind);
  const sorted = plain.parts
    .map((part) => trimmed(part, text))
    .sort((a, b) => a.start - b.start || b.end - a.end || rank(a) - rank(b));
  const parts: Part[] = [];
  let rowEnd = -1;
  for (const part of sorted) {
    const isEmpty = part.start === part.end && part.kind !== 'image';
    if (part.kind === 'row' && !isEmpty) rowEnd = part.end;
    // An empty cell still holds a column's place.
    if (part.kind === 'cell' ? part.end <= rowEnd : !isEmpty) parts.push(part);
  }
  return { ...plain, parts };
}

function trimmed(part: Part, text: string): Part {
  const inside = text.slice(part.start, part.end);
  const end = part.start + inside.trimEnd().length;
  return { ...part, start: end - inside.trim().length, end };
}
