import type { Plain, Span } from './plain.ts';
import { type Changes, editsOf, spanOf } from './rewrite.ts';

export interface Line extends Span {
  text: string;
}

/** Gives every line the same ending, so that later steps know only one. */
export function lineEnds({ text }: Plain): Changes {
  return { edits: editsOf(text, /\r\n?|[\f\v\u0085\u2028\u2029]/g, () => '\n') };
}

/** The lines that are not empty. */
export function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/.+/g), (match) => ({ ...spanOf(match), text: match[0] }));
}
