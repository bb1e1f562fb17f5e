// Spaces also part the columns of a table, so each rule here asks for a sign that the text is prose.
import { BEFORE_A_NUMBER, DIGITS, HAN, HAN_DIGITS, HAN_PLACES, HAN_UNITS } from './han.ts';
import { linesOf } from './lines.ts';
import type { Plain } from './plain.ts';
import { type Changes, cut, type Edit, editsOf } from './rewrite.ts';

const D = `[${DIGITS}]`;
const POINT = '[.．]';
const GAP = '[ \u3000]{1,2}';
const CHINESE = `[${HAN}〇○，。；：、！？（）《》“”]`;
const HAN_DIGIT = `[${HAN_DIGITS}]`;
const SYMBOL_UNIT = String.raw`[%％℃°]|(?:[kmcμ] ?[mgLW]|k ?P ?a|MPa|dB|[mgstLVN])(?![A-Za-z])`;
const UNIT = `(?:[${HAN_UNITS}]|${SYMBOL_UNIT})`;
const STANDARD = String.raw`(?:[GＧ] ?[BＢ]|Q ?C|H ?J|I ?S ?O)(?: ?[/／] ?[TＴ])?`;

const LETTER_SPACED = new RegExp(
  `[${HAN}](?:${GAP}[${HAN}]){3}|(?<![${HAN}])[${HAN}](?:${GAP}[${HAN}]){2}(?![${HAN}])`,
);
// 一 二 三 is a row of numbers even there.
const BETWEEN_CHINESE = new RegExp(
  `(?<=${CHINESE})(?!(?<=[一二三四五六七八九])${GAP}[一二三四五六七八九])${GAP}(?=${CHINESE})`,
  'g',
);

/** Each matches a stretch whose spaces are all strays. */
const SPLIT_FIGURE = new RegExp(
  [
    // 十 五 and 五 十, but not the row 二十 三十, nor 附件一 十日.
    `(?<=([${HAN_PLACES}]))${GAP}(?=${HAN_DIGIT}(?! ?\\1)|[万亿])`,
    `(?<=(?<![十表图件录])${HAN_DIGIT})${GAP}(?=十)|(?<=${HAN_DIGIT})${GAP}(?=[百千万亿](?! ?分))|(?<=[百千]零)${GAP}(?=${HAN_DIGIT})`,
    `[一二](?: ?${HAN_DIGIT}){3}(?= ?年)|(?<=[${HAN_DIGITS}十] ?)点(?: ${HAN_DIGIT}){1,4}|[百千万] ?分 ?之`,
    // 不大于 1 5 mm, 在1 5日内, 2 0 1 9 年, G B 7 2 5 8.
    `(?<=(?:(?<!分别)[${BEFORE_A_NUMBER}≤≥<>年月]|${CHINESE} ${CHINESE} ${CHINESE}|than|within|exceed) ?)${D}(?: ?${POINT} ?${D}| ${D}){1,7}(?= ?${UNIT})`,
    `(?<!${D} ?)[12１２](?: ${D}){3}(?= ?年)`,
    `${STANDARD} ?${D}(?: ${D}){2,5}(?: ?${POINT} ?${D})?(?: ?[-—－] ?${D}(?: ?${D}){3})?(?!${D})`,
    `(?<=${D} ?)[kmc](?: [mgWPa/]){1,4}(?: [hkms]){0,2}(?![A-Za-z])`,
    // 1. 6 is a decimal, unless "1." numbers an item or ends a sentence.
    `(?<=(?<!${POINT}|${D})${D}{1,5}) ${POINT} ?(?=${D})`,
    `(?<=(?:[${HAN}≤≥<>=±~～(（×]|${STANDARD}) ?-?${D}{1,5})(?!(?<=\\D1)${POINT} [^\\n。]{1,80}[；;，] ?2${POINT} (?!${D}{1,3} ?(?:${SYMBOL_UNIT})))${POINT} (?=${D})`,
    `(?<=(?:[a-z] |\\| {1,40}|[^\\n：:；;。.]{2}[，、] ?)${D}{1,3})${POINT} (?=${D}{1,3} ?(?:${SYMBOL_UNIT}))`,
    `(?<=(?:^|\\|) {0,40}${D}{1,3})${POINT} (?=${D}{1,3} {1,40}\\|)`,
    `(?<=\\| {1,40}${D}{1,3})${POINT} (?=${D}{1,3} {0,40}$)`,
    `(?<=^${D}{1,2})(?:${POINT} ${D}{1,2}){2,5}(?!${D})`,
    `(?<=${D}), (?=000(?!${D}))`,
  ].join('|'),
  'gm',
);
const WIDE_THOUSANDS = /(?<=\d)，(?=000(?!\d))/g;

/** The spaces that OCR and PDF parsers put within a number. 十 五 日 must not read as 五日. */
export function splitFigures({ text }: Plain): Changes {
  const spaces = [...text.matchAll(SPLIT_FIGURE)].flatMap(({ 0: stretch, index }) =>
    cutsOf(stretch, /[ \u3000]+/g, index),
  );
  return { edits: [...spaces, ...editsOf(text, WIDE_THOUSANDS, () => ',')] };
}

/** The spaces in a line of Chinese that has them between its characters. */
export function letterSpacing({ text }: Plain): Changes {
  const lines = linesOf(text).filter((line) => LETTER_SPACED.test(line.text));
  return { edits: lines.flatMap((line) => cutsOf(line.text, BETWEEN_CHINESE, line.start)) };
}

function cutsOf(stretch: string, pattern: RegExp, offset: number): Edit[] {
  return Array.from(stretch.matchAll(pattern), ({ index, 0: spaces }) =>
    cut(offset + index, offset + index + spaces.length),
  );
}
