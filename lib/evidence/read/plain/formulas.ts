import { HAN, HAN_UNITS } from './han.ts';
import { COMMANDS } from './latex-commands.ts';
import { readFormula } from './latex.ts';
import type { Plain } from './plain.ts';
import { type Changes, type Edit, editsOf, spanOf } from './rewrite.ts';

const ENVIRONMENT = String.raw`(?:equation|align|gather)\*?`;
// The bound on a formula's length also bounds the depth of its groups.
const FORMULA = new RegExp(
  [
    // ##1$$ is a citation mark.
    String.raw`(?<!\\|## ?\d{1,3}\$?)(?:\$\$(?<display>(?:[^$\\]|\\[^]){1,1500})(?<!##\d{1,3})\$\$|\$(?<inline>(?:[^$\\\n]|\\.|\n(?=\\[a-z])){1,1000})(?<!##\d{1,3})\$)`,
    String.raw`\\\((?<round>(?:[^\\\n]|\\[^()\n]){1,1000})\\\)`,
    String.raw`\\\[(?<square>(?:[^\\]|\\[^[\]]){1,1500})\\\]`,
    String.raw`\\begin\{${ENVIRONMENT}\}(?<named>(?:(?!\\begin\{${ENVIRONMENT})[^]){1,1500}?)\\end\{${ENVIRONMENT}\}`,
  ].join('|'),
  'g',
);
const LATEX = /\\[A-Za-z,;% ]|[\^_] ?[{\d\\]|\{ ?[,.] ?\}/;
const PROSE = new RegExp(
  String.raw`[${HAN}，。；、|]|\b(?:to|or|of|is|US)\b|[A-Za-z]{2}\.? [A-Za-z]{2}|[a-z]{4}|and| [a-z]{2,3} $`,
);
const CHINESE_MEASURE = new RegExp(String.raw`^[\d. ]+[${HAN_UNITS}][${HAN}]{0,3}$`);
const COMMANDS_AND_GROUPS = /\\[A-Za-z]+|\{[^{}]*\}/g;

// A formula's signs are often lost, or cut off by the passage's edge.
const BARE =
  /(?:(?<!\\)\$|(?<![\d.,])(?=[\d{^\\]))(?:\\[A-Za-z]{2,20}(?: ?\{[^{}\n]{0,40}\}?)?|\\[,;%]|\{,\}|(?<=\b\d) (?=\d\b)| (?!\d)|(?<!\d) |[\d.{}^]){1,200}\$?/g;

/** LaTeX between $…$, $$…$$, \(…\) or \[…\], or in an equation's environment. */
export function formulas({ text }: Plain): Changes {
  const edits: Edit[] = [];
  const pattern = new RegExp(FORMULA);
  for (let match; (match = pattern.exec(text));) {
    const { display, inline, round, square, named } = match.groups ?? {};
    if (isFormula(match))
      edits.push({
        ...spanOf(match),
        text: readFormula(display ?? inline ?? round ?? square ?? named ?? ''),
      });
    // Its last sign may open a real one: "$5 or $\leq 3$".
    else pattern.lastIndex = match.index + 1;
  }
  return { edits, parts: edits.map(({ start, end }) => ({ kind: 'formula', start, end })) };
}

export function bareFormulas({ text }: Plain): Changes {
  const edits = editsOf(text, BARE, ([run]) => {
    const names = Array.from(run.matchAll(/\\([A-Za-z]+)/g), ([, name = '']) => name);
    const isLatex = names.length > 0 ? names.every((name) => COMMANDS.has(name)) : /\{,\}|\\,/.test(run);
    return isLatex ? readFormula(run) + (run.endsWith(' ') ? ' ' : '') : run;
  });
  return { edits };
}

function isFormula({ groups = {}, input, index, 0: whole }: RegExpExecArray): boolean {
  const { display, inline, round, square } = groups;
  const before = input.slice(Math.max(0, index - 2), index);
  const after = input.slice(index + whole.length, index + whole.length + 2);
  if (inline !== undefined) return isBetweenDollars(inline, after);
  if (display !== undefined) return LATEX.test(display) || !PROSE.test(display);
  // Markdown escapes brackets in the same way: \[1\], 573.6\(c\), \(2\) as an item's label.
  if (square !== undefined) return /\\[A-Za-z,%]|=|\w\^/.test(square);
  if (round === undefined || LATEX.test(round)) return true;
  const isLabel = /^\d\d?$/.test(round) && /(?:^|[\n。；：;:.)]) ?$|\w$/.test(before);
  return /\d/.test(round) && !isLabel && !PROSE.test(round);
}

/** Dollar signs also mean dollars: "$5,000 to $15,000". */
function isBetweenDollars(inside: string, after: string): boolean {
  // Parsers set a lone sign as a formula: $-$7 ℃.
  if (/^[-−+<>]$/.test(inside)) return true;
  const opensWithAmount = /^ ?\d/.test(inside);
  if (CHINESE_MEASURE.test(inside)) return !/^ ?\d/.test(after);
  if (!LATEX.test(inside)) return !PROSE.test(inside) && !(/^ ?\d/.test(after) && /[^\w%)]$/.test(inside));
  if (!opensWithAmount) return true;
  return (
    !PROSE.test(inside.replace(COMMANDS_AND_GROUPS, '#')) && !(inside.endsWith(' ') && /^\d/.test(after))
  );
}
