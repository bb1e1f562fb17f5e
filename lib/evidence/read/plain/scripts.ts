import { raised as raisedDigits } from '../../../text/raised.ts';
import type { Part, Plain } from './plain.ts';
import { type Changes, cut, type Edit, editsOf, spanOf } from './rewrite.ts';

const SCRIPT = new RegExp(
  [
    String.raw`\^\{(?<raised>[^{}\n]{0,200})\}`,
    String.raw`_\{(?<lowered>[^{}\n]{0,200})\}`,
    // Pandoc's ^2^ and ^[2]^, but not the footnote [^2^]. Then as people type a power: 10^11, 10^(-3).
    String.raw`(?<!\[)\^(?<pandoc>-?\d{1,3}|(?:\[\d{1,3}\]){1,9})\^`,
    String.raw`(?:(?<=[A-Za-z\d])\^|(?<=[×x] ?10)\*\*)(?<typed>[-−+]?\d{1,3}(?!\d)|\([-−+]?\d{1,3}\))`,
  ].join('|'),
  'g',
);
const CONTEXT_CHARS = 60;
const IS_POWER = /^⁻?[⁰¹²³⁴-⁹]+$/;
// Parsers put a space before every formula: 6×10 $^{11}$, 9 m $^2$.
const BASE_AND_SPACE = /(?:[×x·] ?10|\d ?[cdkm]?m|\/s) $/;
const RAISED_MARKS = /(?<![\d}])(?:\^\{\d{1,2}\})+$/;
// Emphasis is written with the same star.
const TIMES_A_POWER = /(?<=\d ?)\\?\*(?= ?10[\^⁰¹²³⁴-⁹⁻])/g;

/** Superscripts and subscripts, which earlier steps have written as ^{…} and _{…}. */
export function scripts({ text }: Plain): Changes {
  const edits: Edit[] = [];
  const parts: Part[] = [];
  for (const match of text.matchAll(SCRIPT)) {
    const { raised, lowered, pandoc, typed } = match.groups ?? {};
    const inside = (raised ?? lowered ?? pandoc ?? typed?.replace(/[()]/g, '') ?? '').trim();
    const written = lowered === undefined ? raise(inside) : inside;
    const before = text.slice(Math.max(0, match.index - CONTEXT_CHARS), match.index);
    if (IS_POWER.test(written) && BASE_AND_SPACE.test(before)) edits.push(cut(match.index - 1, match.index));
    edits.push({ ...spanOf(match), text: separator(before, written) + written });
    parts.push({ kind: lowered === undefined ? 'sup' : 'sub', ...spanOf(match) });
  }
  return { edits, parts };
}

export function timesSigns({ text }: Plain): Changes {
  return { edits: editsOf(text, TIMES_A_POWER, () => '×') };
}

function separator(before: string, script: string): string {
  // 5_{-1} is not the range 5-1, nor 10_{2} the number 102.
  if (/\d$/.test(before) && /^[-+\d]/.test(script)) return ' ';
  // Sources 2 and 3 are not source 23.
  return IS_POWER.test(script) && RAISED_MARKS.test(before) ? ',' : '';
}

function raise(text: string): string {
  if (/^[o°]$/.test(text)) return '°';
  // One span of raw text can hold only one mark.
  if (!/^[-−–－+\d,，、 ]+\)?$/.test(text)) return text.replace(/\] ?\[/g, ',');
  return raisedDigits(text.replace(/(?<=^[-−–－+]|^\d) (?=\d$)/, ''));
}
