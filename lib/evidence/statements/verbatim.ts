import type { Linked } from './link.ts';
import { textOf } from './spans.ts';
import { LIST_MARKER, MARKED } from './split.ts';

const MARKER = new RegExp(`^(?:${LIST_MARKER})`);
const EDGES = /^[\s，。；：,.;:“"]{1,8}|[\s，。；：,.;:”"]{1,8}$/g;
const IN_A_WORD = /[\p{L}\p{N}≥≤<>-]/u;

const spaced = (words: string) => words.replace(/\s+/g, ' ');

/** Whether a statement, but for its marks, stands word for word at one of the sentences near it. */
export function isVerbatim({ statement, near }: Linked): boolean {
  const words = textOf(statement.text, statement);
  const pieces = spaced(words.replace(MARKER, ''))
    .split(MARKED)
    .map((piece) => piece.replace(EDGES, ''))
    .filter(Boolean);
  return near.some(({ text, start, end }) => {
    // The statement may run over several of the source's lines.
    const around = spaced(text.slice(Math.max(0, start - 2 * words.length), end + 2 * words.length));
    return pieces.every((piece) => standsWhole(piece, around));
  });
}

/** 五日内 does not stand whole in 十五日内, nor 得超过 in 不得超过. */
function standsWhole(piece: string, text: string): boolean {
  for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + piece.length)) {
    if (!IN_A_WORD.test(text.charAt(at - 1) + text.charAt(at + piece.length))) return true;
  }
  return false;
}
