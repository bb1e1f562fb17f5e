import { WHOLE, wholeValue } from './chinese-numerals.ts';
import { partFact, placeFact } from './clauses.ts';
import { anyNumber, type Figure, loneNumber, DIGIT_CHARS, type Reader } from './figure.ts';
import { GAP, HAN, matchAt, sticky } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const ENGLISH_POINTER = '(?:passage|source|document|doc|chunk|reference|step|option|method|tip|item)s?';
const CHINESE_POINTER = '来源|文档|文献|资料|片段|参考|法规|要点|步骤|方案|情形|情况';
const POINTER = String.raw`(?:\b${ENGLISH_POINTER}|${CHINESE_POINTER})`;

const LINE_START = String.raw`(?<=(?:^|\n)[ #>•+-]{0,12})`;
const BRACKETED = sticky(String.raw`\((?:([a-z]|[ivx]{2,4})|(?!\d{3})(${WHOLE}))\)`);
const LIST_ITEM = sticky(
  String.raw`(?:${LINE_START}|(?<=[。；;]${GAP}|[.!?] {1,5})|(?<=[：:]${GAP})(?=[01]\D))(\d{1,3})(?:\.(?!\d)|\)|、)(?=${GAP}\S)` +
    String.raw`|(?<=[ ，,])(\d\d?)(?:\)(?<!\([^()\n]{0,80}\))|、(?= {0,5}[${HAN}]))(?= ?\S)` +
    String.raw`|(?<=(?:^|\n)(?: {0,4}\|${GAP})?)(\d\d?)(?= {1,5}\|(?!\|))` +
    String.raw`|${LINE_START}\d\d?(?: 、|[:：](?= ?[A-Za-z${HAN}]))|\d\ufe0f?\u20e3`,
);
// Words follow it, unlike the numbers of 1、2、3类.
const INLINE_ITEM = sticky(
  String.raw`(?<![\w.(-]|\d、)(\d\d?)(、|\)|\.(?!\d)|(?<=(?:^|[\n：；。] ?)\d\d?)，)(?= ?[\d.]{0,8} ?[A-Za-z${HAN}%]{2})`,
);
const INLINE_ITEMS = new RegExp(INLINE_ITEM, 'g');
const MAX_ITEM_CHARS = 200;
const HEADING = sticky(String.raw`${LINE_START}\d\d?\.\d\d?(?= {1,5}(?![十百千万亿])[A-Z${HAN}])`);
const POINTING = sticky(
  String.raw`${POINTER}${GAP}(?:#|[:：](?=\d\d?[,，]))?\d\d?(?:(?:, |,? and | ?& ?|[、和-])\d\d?){0,9}(?![\d%]|[.,]\d)`,
  'i',
);
const IN_A_NAME = sticky(
  String.raw`(?<=[A-Za-z])(?<!\dx)\d{1,24}(?:\.\d{1,6}){0,6}|\d(?=[B-IO-UX-Z](?![A-Za-z]))|\d\d?(?= ?(?:CFR|C\.F\.R|USC|U\.S\.C))`,
);

export const numbering: Reader = {
  firsts: `${DIGIT_CHARS}(来文资片参法要步方情`,
  words: ENGLISH_POINTER,
  read: readNumbering,
};

/** Numbers that order or name things, and so claim nothing: "1.", （二）, "Source 2", the digit of M1 or 4S. */
function readNumbering(text: string, at: number): Figure | undefined {
  const bracketed = matchAt(BRACKETED, text, at);
  if (bracketed) {
    const [{ length }, letter, number = ''] = bracketed;
    const states = [partFact(letter ?? wholeValue(number))];
    if (/\d/.test(number)) states.push(anyNumber(Number(number)));
    return { start: at, end: at + length, states, needs: [] };
  }
  const item = matchAt(LIST_ITEM, text, at) ?? matchInlineItem(text, at);
  if (item) {
    // The first cell of a table's row may as well be a value, and the number after a colon the end of a sentence.
    const value = Number.parseInt(item[0], 10);
    const states = item[3] ? [loneNumber(value), anyNumber(value)] : [partFact(value), anyNumber(value)];
    return { start: at, end: at + item[0].length, states, needs: [] };
  }
  const other = matchAt(HEADING, text, at) ?? matchAt(POINTING, text, at);
  if (other && !readUnitAfter(text, at + other[0].length)) {
    const states = (other[0].match(/[\d.]+/g) ?? []).map((number) => anyNumber(Number(number)));
    if (other[0].includes('.')) states.push(placeFact('clause', other[0]), loneNumber(Number(other[0])));
    return { start: at, end: at + other[0].length, states, needs: [] };
  }
  const name = matchAt(IN_A_NAME, text, at)?.[0];
  return name
    ? { start: at, end: at + name.length, states: [anyNumber(Number(name))], needs: [] }
    : undefined;
}

/** An item of a list on one line, 有1、保存；2、备案, is known by the item before or after it. */
function matchInlineItem(text: string, at: number): RegExpExecArray | null {
  const item = matchAt(INLINE_ITEM, text, at);
  if (!item) return null;
  const [, number, sign] = item;
  const numbersIn = (stretch: string) =>
    [...stretch.matchAll(INLINE_ITEMS)].filter((other) => other[2] === sign).map((other) => Number(other[1]));
  const end = at + item[0].length;
  const inList =
    number === '1'
      ? numbersIn(text.slice(end, end + MAX_ITEM_CHARS)).includes(2)
      : numbersIn(text.slice(Math.max(0, at - MAX_ITEM_CHARS), at)).includes(Number(number) - 1);
  return inList ? item : null;
}
