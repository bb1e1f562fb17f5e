import type { Part, Plain } from './plain.ts';

const OUTERMOST_FIRST: Part['kind'][] = ['table', 'row', 'cell', 'heading', 'item', 'sup', 'sub', 'image'];

/** The parts in order, without white space at their ends, and without those that hold nothing. */
export function tidyParts(plain: Plain): Plain {
  const { text } = plain;
  const rank = ({ kind }: Part) => OUTERMOST_FIRST.indexOf(kind);
  const isNeeded = ({ kind, start, end }: Part) =>
    start < end ||
    kind === 'image' ||
    (kind === 'cell' && text.slice(Math.max(0, start - 2), end + 2).includes('|'));
  const parts = plain.parts
    .map((part) => trimmed(part, text))
    .filter(isNeeded)
    .sort((a, b) => a.start - b.start || b.end - a.end || rank(a) - rank(b));
  return { ...plain, parts };
}

function trimmed(part: Part, text: string): Part {
  const inside = text.slice(part.start, part.end);
  const end = part.start + inside.trimEnd().length;
  return { ...part, start: end - inside.trim().length, end };
}
