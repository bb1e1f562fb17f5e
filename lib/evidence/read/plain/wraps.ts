import { BEFORE_A_NUMBER, DIGITS, HAN, HAN_DIGITS, HAN_PLACES, HAN_UNITS } from './han.ts';
import { LATIN_UNIT } from './ocr-spaces.ts';
import type { Plain } from './plain.ts';
import { type Changes, type Edit, spanOf } from './rewrite.ts';

const BREAK = / ?\n(?:\n(?!\n)| )?/g;
const CONTEXT_CHARS = 24;

/** How a line ends, and how the next one starts. */
type Seam = [end: RegExp, start: RegExp];

const seam = (end: string, start: string): Seam => [new RegExp(`(?:${end})$`), new RegExp(`^(?:${start})`)];
const NUMERAL = `[${HAN_DIGITS}${HAN_PLACES}]`;

/** What starts a paragraph of its own: 五、 or 1. or a) or 第五条 and a space. */
const NEW_PARAGRAPH = new RegExp(
  String.raw`^(?:[一二三四五六七八九十${DIGITS}]{1,3}(?:[、)）]|[.．](?![${DIGITS}]))|[a-z][.)] |第[${HAN}\d]{1,8}[条章节]\s|\d\d?(?:\.\d\d?){1,5} (?![${HAN_UNITS}])[A-Z${HAN}])`,
);
const IN_A_FIGURE = [
  seam(`[${HAN_PLACES}]`, `${NUMERAL}{1,6}[${HAN_UNITS}]`),
  seam(NUMERAL, `[${HAN_PLACES}]${NUMERAL}{0,6}[${HAN_UNITS}]`),
];
const BETWEEN_LINES = [
  // A heading, and the rows of a table that has only spaces.
  seam(
    String.raw`(?:^|\n)(?:第[${HAN}]{1,4}[章节]\s[^，。\n]*|[\d.]{1,8} [${HAN}]{2,4}|[一二三四五六七八九十]、[${HAN}]{2,8})`,
    '',
  ),
  seam(String.raw`\S\s[^\s，、]{1,6}`, String.raw`[^\s，。\d]{1,8}[ \t\u3000]`),
];
const IN_CHINESE = [
  seam(`[${HAN}，、]`, `[${HAN}，。；、]|[${DIGITS}]{1,6}[${HAN}%]`),
  seam(`[${BEFORE_A_NUMBER}]`, `[${DIGITS}]`),
  seam(`[在于过满] ?[${DIGITS}]{1,3}[.．]?`, `[${DIGITS}]{1,3} ?(?:[${HAN_UNITS}]|${LATIN_UNIT})`),
  seam(`[${HAN}] ?[${DIGITS}.]{1,8}`, `[${HAN_UNITS}%]`),
];
const IN_ENGLISH = [
  seam(String.raw`[A-Za-z\d,]`, String.raw`[a-z](?![\w-]*:)`),
  seam(String.raw`\b(?:than|within|of|to|least|most|exceed|the|and|or|by|in|at|for)`, String.raw`[\dA-Z$]`),
];
// Not the hyphen of twenty-five.
const HYPHENATED = seam('[a-z]{2}(?<!ty)-', '[a-z]{2}');

/** Joins the lines that a page's width has broken. Chinese wraps anywhere, and 十⏎五日 must not read as 五日. */
export function wraps({ text, parts }: Plain): Changes {
  const blocks = parts.filter(({ kind }) => kind === 'row' || kind === 'heading');
  const edges = new Set(blocks.flatMap(({ start, end }) => [start, end]));
  const edits: Edit[] = [];
  for (const match of text.matchAll(BREAK)) {
    const { start, end } = spanOf(match);
    const before = text.slice(Math.max(0, start - CONTEXT_CHARS), start);
    const after = text.slice(end, end + CONTEXT_CHARS);
    const fits = ([lineEnd, lineStart]: Seam) => lineStart.test(after) && lineEnd.test(before);
    if ([start, start + 1, end - 1, end].some((at) => edges.has(at)) || NEW_PARAGRAPH.test(after)) continue;

    if (IN_A_FIGURE.some(fits)) edits.push({ start, end, text: '' });
    else if (match[0].endsWith('\n\n')) continue;
    else if (fits(HYPHENATED)) edits.push({ start: start - 1, end, text: '' });
    else if (IN_ENGLISH.some(fits)) edits.push({ start, end, text: ' ' });
    else if (IN_CHINESE.some(fits) && !BETWEEN_LINES.some(fits)) edits.push({ start, end, text: '' });
  }
  return { edits };
}
