import { CHINESE_DIGITS, CHINESE_NUMERALS, chineseValue, digitByDigit } from './chinese-numerals.ts';
import { ENGLISH_NUMERAL, englishValue, SCALE_WORDS } from './english-numerals.ts';
import { rounded } from './figure.ts';
import { GAP, HAN, isAt, matchAt, sticky } from './sticky.ts';

export interface Numeral {
  end: number;
  /** NaN for numerals that make no one number. */
  value: number;
  /** The 万 of 5万 or the million of "5 million", which is part of `value`; otherwise 1. */
  scale: number;
  script: 'digits' | 'chinese' | 'english';
}

const DIGITS = sticky(
  String.raw`\d{1,3}(?:,\d{3}(?!\d)){1,6}(?:\.\d{1,12})?|\d{1,24}(?:\.\d{1,12})?|(?<![\w.)\]${HAN}])\.\d{1,12}`,
);
// 大陆, 队伍 and 零件 begin no number.
const CHINESE = sticky(
  `(?![壹贰叁肆伍陆柒捌玖拾](?![拾佰仟万元壹贰叁肆伍陆柒捌玖])|零(?!点))([${CHINESE_NUMERALS}]{1,20})(?:点([${CHINESE_DIGITS}]{1,6})(?![点十]))?`,
);
const ENGLISH = sticky(ENGLISH_NUMERAL, 'i');

// In 120千米 the 千 belongs to the unit.
const KILO_UNIT = '[米克瓦帕牛伏欧赫]';
const KILO_UNIT_HERE = sticky(KILO_UNIT);
const SCALE = sticky(
  `${GAP}(?:[多余]?((?:[十百千]?万亿?|[十百千]?亿|千(?!${KILO_UNIT})|百(?=元))(?!分))(?:([1-9])千)?` +
    String.raw`|-?(${[...SCALE_WORDS.keys()].join('|')}|(?<=\d)k(?![Ωω]))\b)`,
  'i',
);

const RAISED = '[⁻⁺]?[⁰¹²³⁴-⁹]{1,2}';
const POWER = sticky(
  String.raw`${GAP}[×x·∙⋅✕]${GAP}10(?: ?(${RAISED})|的(-?\d\d?)次[方幂])|(?<=\d)e([-+]?\d\d?)\b` +
    // A parser that loses the superscript leaves 6.0×1011.
    String.raw`|(?<=\d\.\d{1,3})${GAP}[×x]${GAP}10 ?(1\d|-\d\d?|[3-9])(?![\d.])`,
  'i',
);
const POWER_OF_TEN = sticky(`10(${RAISED})`);

export function readNumeral(text: string, at: number): Numeral | undefined {
  const power = matchAt(POWER_OF_TEN, text, at);
  if (power) return timesPower({ end: at, value: 1, scale: 1, script: 'digits' }, power);
  const plain = readDigits(text, at) ?? readChinese(text, at) ?? readEnglish(text, at);
  if (!plain) return undefined;
  const factor = matchAt(POWER, text, plain.end);
  return factor ? timesPower(plain, factor) : withScale(text, plain);
}

function timesPower(numeral: Numeral, [whole, ...exponents]: RegExpExecArray): Numeral {
  const exponent = exponents.join('').normalize('NFKC').replace('−', '-');
  const scale = Number(`1e${exponent}`);
  return { ...numeral, end: numeral.end + whole.length, value: rounded(numeral.value * scale), scale };
}

function readDigits(text: string, at: number): Numeral | undefined {
  const digits = matchAt(DIGITS, text, at)?.[0];
  if (digits === undefined) return undefined;
  return { end: at + digits.length, value: Number(digits.replaceAll(',', '')), scale: 1, script: 'digits' };
}

function readChinese(text: string, at: number): Numeral | undefined {
  const match = matchAt(CHINESE, text, at);
  if (!match) return undefined;
  const [matched, numerals = '', decimals] = match;
  // 一万五千米 is fifteen thousand metres, but 五万千米 and 一百二十千米 are kilometres.
  const kilo = /(?:^[^万]+|[万百十])千$/.test(matched) && isAt(KILO_UNIT_HERE, text, at + matched.length);
  const whole = kilo ? numerals.slice(0, -1) : numerals;
  const length = matched.length - (kilo ? 1 : 0);
  const fraction = decimals ? (digitByDigit(decimals) ?? NaN) / 10 ** decimals.length : 0;
  const value = rounded((chineseValue(whole) ?? NaN) + fraction);
  return { end: at + length, value, scale: whole.endsWith('万') ? 1e4 : 1, script: 'chinese' };
}

function readEnglish(text: string, at: number): Numeral | undefined {
  const words = matchAt(ENGLISH, text, at)?.[0];
  if (words === undefined) return undefined;
  return { end: at + words.length, value: englishValue(words), scale: 1, script: 'english' };
}

function withScale(text: string, numeral: Numeral): Numeral {
  const match = matchAt(SCALE, text, numeral.end);
  if (!match) return numeral;
  const [{ length }, chinese, thousands = 0, english = ''] = match;
  const word = english.toLowerCase().replace(/^k$/, 'thousand');
  const scale = (chinese ? chineseValue(`一${chinese}`) : SCALE_WORDS.get(word)) ?? 1;
  const value = rounded(numeral.value * scale + Number(thousands) * 1000);
  return { end: numeral.end + length, value, scale, script: numeral.script };
}
