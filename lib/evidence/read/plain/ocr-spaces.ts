// Spaces also part the columns of a table, so each rule here asks for a sign that the text is prose.
import { BEFORE_A_NUMBER, DIGITS, HAN, HAN_DIGITS, HAN_PLACES, HAN_UNITS } from './han.ts';
import { type Line, linesOf } from './lines.ts';
import type { Plain } from './plain.ts';
import { type Changes, cut, editsOf } from './rewrite.ts';

const D = `[${DIGITS}]`;
const POINT = '[.．]';
const GAP = '[ \u3000]{1,3}';
const CHINESE = `[${HAN}〇○，。；：、！？（）《》“”]`;
const HAN_DIGIT = `[${HAN_DIGITS}]`;
const SYMBOL_UNIT = String.raw`[%％℃°]|(?:[kmcμ] ?[mgLW]|k ?P ?a|M?Pa|k?Hz|k[NV]|mA|Nm|k?Wh|dB|bar|ppm|lbs?|ft|Ω|[mgstLVNW])(?![A-Za-z])`;
const WORD_UNIT =
  '(?:working |business )?d ?a ?y|month|year|hour|minute|second|percent|inch|mile|mph|psi|volt|ton|(?:kilo|centi|milli)?(?:met(?:re|er)|gram)|lit(?:re|er)|degree|pound|feet';
export const LATIN_UNIT = `${SYMBOL_UNIT}|${WORD_UNIT}`;
const UNIT = `(?:[${HAN_UNITS}]|${LATIN_UNIT})`;
const SPACED_DIGITS = `${D}(?!${POINT} )(?: ?${POINT} ?${D}| ${D}){1,7}`;
// What follows these is a row, or a label's number and then a value: 分别为 3 5 8 mm, 表1 5 mm.
const NO_ROW = String.raw`(?<!(?:分别|依次).{0,3}|(?:[表图级类型组号别]|附[件录]|步骤|方案|阶段|[A-Z][a-z]{0,12}) ?|[\w.．]|${D} )`;
// The point after its number ends a sentence: See Table 2. 15 days are allowed.
const LABEL = '(?:[Tt]able|[Ff]igure|[Aa]nnex|[Aa]ppendix|[Aa]rticle|[Ss]ection|[Pp]aragraph|[Ii]tem)';
const STANDARD = String.raw`(?:[GＧ] ?[BＢ]|Q ?C|H ?J|I ?S ?O)(?: ?[/／] ?[TＴ])?`;

// 一 二 三 is a row of numbers, even in a line that has spaces between all its characters.
const LETTER_GAP = `(?!(?<=${HAN_DIGIT})${GAP}${HAN_DIGIT})${GAP}`;
const LETTER_SPACED = new RegExp(
  `[${HAN}]${LETTER_GAP}[${HAN}]${LETTER_GAP}[${HAN}](?:${LETTER_GAP}[${HAN}]|(?![${HAN}])(?<![${HAN}].{5}))`,
);
const BETWEEN_CHINESE = new RegExp(`(?<=${CHINESE})${LETTER_GAP}(?=${CHINESE})`, 'g');

// Where all characters stand apart, digits do too.
const SPACED_NUMBER = new RegExp(
  `(?<!${D} ?)${SPACED_DIGITS}(?= [${HAN}，。；])|(?<=[百千万] ?零)${GAP}(?=${HAN_DIGIT})`,
  'g',
);

const IN_A_NUMBER = `[${DIGITS}${HAN_DIGITS}${HAN_PLACES}.．,点分之]`;
const SPACE_IN_A_NUMBER = new RegExp(`${IN_A_NUMBER}${GAP}${IN_A_NUMBER}`);

// Each pattern below matches a stretch whose spaces are all strays.
const IN_CHINESE_NUMERALS = [
  // 十 五 and 五 十, but not the row 二十 三十, nor 附件一 十日.
  `(?<=([${HAN_PLACES}]))${GAP}(?=${HAN_DIGIT}(?! ?\\1)|[万亿])`,
  `(?<=(?<![十表图件录])${HAN_DIGIT})${GAP}(?=十)|(?<=${HAN_DIGIT})${GAP}(?=[百千万亿](?! ?分))|(?<=[百千]零)${GAP}(?=${HAN_DIGIT})`,
  // 二 〇 二 一 年, 三 点 五, 百 分 之.
  `[一二](?: ?${HAN_DIGIT}){3}(?= ?年)|(?<=[${HAN_DIGITS}十] ?)点(?: ${HAN_DIGIT}){1,4}|[百千万] ?分 ?之`,
];
const BETWEEN_DIGITS = [
  // 不大于 1 5 mm, 在1 5日内.
  `(?<=(?:(?<!分别)[${BEFORE_A_NUMBER}≤≥<>年月]|${CHINESE} ${CHINESE} ${CHINESE}|than|within|exceed|after|least|most|every|\\b(?:is|be|for|of|to)) ?)${SPACED_DIGITS}(?= ?${UNIT})`,
  // With no such word, it takes a sentence around it, or a zero: 间隙1 5 mm, 车速 1 2 0 km/h.
  `${NO_ROW}(?:(?<=[${HAN}])|(?<=\\S ?)(?=.{1,60}[，。；])|(?=(?:${D} ){1,4}[0０]))${SPACED_DIGITS}(?= ?${UNIT})`,
  // A bound has one number: 不超过 3 500 kg.
  `(?<=(?:[大小高低少多]于|超过|[≤≥]) ?)${D}{1,3} ${D}{1,3}(?= ?${UNIT})`,
  // 6×1 0 ¹¹, and 2 5 m m, whose unit is split too.
  `(?<=[×x] ?)1 0(?= ?[⁰¹²³⁴-⁹⁻]) ?|${SPACED_DIGITS}(?= [kmc] [mgWP]|(?: [a-z]){4})`,
  // 2 0 1 9 年, G B 7 2 5 8, 60, 000.
  `(?<=${D}), (?=000(?!${D}))`,
  `(?<!${D} ?)(?:[1１] ?[9９]|[2２] ?[0０])(?: ?${D}){2}(?= ?年)`,
  `${STANDARD} ?${D}(?: ${D}){2,5}(?: ?${POINT} ?${D})?(?: ?[-—－] ?${D}(?: ?${D}){3})?(?!${D})`,
];
// 1. 6 is a decimal, unless "1." numbers an item or ends a sentence.
const AT_A_POINT = [
  // Clause 4. 2. 1, and 1 . 6.
  `(?<=(?:^|[${HAN}] ?)${D}{1,2})(?:${POINT} ${D}{1,2}){2,5}(?!${D}|${POINT})`,
  `(?<=(?<!${POINT}|${D})${D}{1,5}) ${POINT} ?(?=${D})`,
  // After a Chinese word or a sign, if no item 2 follows.
  `(?<=(?:[${HAN}≤≥<>=±~～(（×]|${STANDARD}) ?-?${D}{1,5})(?!(?<=\\D1)${POINT}${GAP}[^\\n。]{1,80}[；;，] ?2${POINT}${GAP}(?=\\S)(?!${D}{1,3} ?(?:${SYMBOL_UNIT})))${POINT}${GAP}(?=${D}(?!${POINT} ))`,
  // Elsewhere in a sentence, before a unit.
  `(?<=(?:[a-z] (?<!${LABEL} )|\\| {1,40}|[^\\n：:；;。.]{2}[，、] ?)${D}{1,3})${POINT}${GAP}(?=${D}{1,3} ?(?:${LATIN_UNIT}))`,
  `(?<=[：:] ?${D}{1,3})${POINT} (?=${D}{1,3} ?(?:${SYMBOL_UNIT})(?!.{0,80}\\D2${POINT}))`,
  `(?<=(?<![\\w.])[0０])${POINT} (?=${D}{1,4} ?${UNIT})`,
  // Alone in a table's cell.
  `(?<=(?:^|\\|) {0,40}${D}{1,3})${POINT} (?=${D}{1,3} {1,40}\\|)`,
  `(?<=\\| {1,40}${D}{1,3})${POINT} (?=${D}{1,3} {0,40}$)`,
];
const SPLIT_NUMBER = new RegExp([...IN_CHINESE_NUMERALS, ...BETWEEN_DIGITS, ...AT_A_POINT].join('|'), 'g');
const SPLIT_UNIT = /(?<=\d ?)(?:[a-z](?: [a-z]){3,8}|[kmc](?: [mgWPa/]){1,4}(?: [hkms]){0,2})(?![A-Za-z])/g;
const WIDE_THOUSANDS = /(?<=\d)，(?=000(?!\d))/g;

/** The spaces that OCR and PDF parsers put within words and numbers. 十 五 日 must not read as 五日. */
export function straySpaces({ text }: Plain): Changes {
  const places = linesOf(text).flatMap((line) => [
    ...(LETTER_SPACED.test(line.text)
      ? [...spacesIn(line, BETWEEN_CHINESE), ...spacesIn(line, SPACED_NUMBER)]
      : []),
    ...(SPACE_IN_A_NUMBER.test(line.text) ? spacesIn(line, SPLIT_NUMBER) : []),
  ]);
  const all = new Set([...places, ...spacesIn({ start: 0, end: text.length, text }, SPLIT_UNIT)]);
  return { edits: Array.from(all, (at) => cut(at, at + 1)) };
}

export function wideThousands({ text }: Plain): Changes {
  return { edits: editsOf(text, WIDE_THOUSANDS, () => ',') };
}

/** Where the spaces are within each match of a pattern. */
function spacesIn(line: Line, pattern: RegExp): number[] {
  return [...line.text.matchAll(pattern)].flatMap(({ 0: stretch, index }) =>
    Array.from(stretch.matchAll(/\s/g), (space) => line.start + index + space.index),
  );
}
