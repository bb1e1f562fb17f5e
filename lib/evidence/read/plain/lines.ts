import type { Plain, Span } from './plain.ts';
import { type Changes, editsOf, spanOf } from './rewrite.ts';

export interface Line extends Span {
  text: string;
}

// Text that went through JSON twice spells out its \n. LaTeX's \neq and a path's \new go on in small letters.
const LINE_END = /\r\n?|[\f\v\u0085\u2028\u2029]|(?<!\\)(?:\\r)?\\n(?![a-z])/g;

/** Gives every line the same ending, so that later steps know only one. */
export function lineEnds({ text }: Plain): Changes {
  return { edits: editsOf(text, LINE_END, () => '\n') };
}

/** The lines that are not empty. */
export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/.+/g), (match) => ({ ...spanOf(match), text: match[0] }));
}
