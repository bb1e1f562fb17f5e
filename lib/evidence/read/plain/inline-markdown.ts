import type { Plain } from './plain.ts';
import { type Changes, cut, editsOf, spanOf } from './rewrite.ts';

// Unlike CommonMark, this asks for no space around the stars, since Chinese has none. 2**10 is a power.
const STRONG = /(?<![\\*])(?:(?<!\d)\*{2,3}|\*{2,3}(?!\d))(?!\*)|(?<!\\)`/g;
// Not the stars of 3*4*5, nor the underscores of a_file_name. Words that are struck out keep their ~~.
const PAIRED = /(?<![\w*\\)])(\*|__?)(?![\s*_])([^*_~\n]{1,300})(?<![\s\\])\1(?![\w*])/g;
const IS_HAN = /\p{Script=Han}/u;
const ESCAPE = /\\([!-/:-@[-`{-~])/g;

export function strongEmphasis({ text }: Plain): Changes {
  const edits = editsOf(text, STRONG, (match) => {
    const { start, end } = spanOf(match);
    const [before, after] = [text.slice(Math.max(0, start - 2), start), text.charAt(end)];
    // A blank line, so that a bold heading is not taken for a wrapped line.
    if (before.endsWith('\n') || after === '\n') return '\n';
    // **1.**15日 is an item, not 1.15日.
    return /^\d\.$/.test(before) && /\d/.test(after) ? ' ' : '';
  });
  return { edits };
}

export function emphasis({ text }: Plain): Changes {
  const edits = [...text.matchAll(PAIRED)].flatMap((match) => {
    const { start, end } = spanOf(match);
    const sign = match[1] ?? '';
    const inAName = sign === '_' && IS_HAN.test(text.charAt(start - 1));
    return inAName ? [] : [cut(start, start + sign.length), cut(end - sign.length, end)];
  });
  return { edits };
}

export function escapes({ text }: Plain): Changes {
  return { edits: editsOf(text, ESCAPE, ([, char = '']) => char) };
}
