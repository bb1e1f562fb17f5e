import { WHOLE, wholeValue } from './chinese-numerals.ts';
import { englishValue, NUMBER_WORD, ordinalValue } from './english-numerals.ts';
import { anyNumber, type Figure, rounded, DIGIT_CHARS, type Reader } from './figure.ts';
import { either, measure, PERCENT, unclaimed } from './measures.ts';
import { readNumeral } from './numerals.ts';
import { GAP, isAt, matchAt, sticky, WRAP } from './sticky.ts';
import { readUnitAfter } from './units.ts';

const CHINESE = sticky(`(万|${WHOLE})分之${WRAP}`);
const SLASHED = sticky(String.raw`(?:(\d{1,3})[ -])?([1-9])/(\d{1,2})(?![\d/]|\.\d)|(\d{1,3})? ?([¼½¾])`);
const ENGLISH = sticky(
  `(${NUMBER_WORD})[ -](half|third|quarter(?!s)|fourth|fifth|tenth)s?\\b|three[ -]quarters(?= of)`,
  'i',
);
const HALF = sticky(String.raw`一半|半(?=个?[年月日天]|个?小时|数)|half(?:[ -]an?\b)?`, 'i');
const NOT_A_LENGTH = sticky(`(?<=[上下前后]${GAP}|(?:first|second) )(?<!以[上下])`);

export const fractions: Reader = {
  firsts: `${DIGIT_CHARS}一二三四五六七八九十百千万半¼½¾`,
  words: String.raw`(?:half|${NUMBER_WORD})\b`,
  read: readFraction,
};

/** 百分之五, 三分之二, "1/2 inch", "two-thirds", 半年. Without a unit, a fraction is a percentage. */
function readFraction(text: string, at: number): Figure | undefined {
  return readChinese(text, at) ?? readSlashed(text, at) ?? readEnglish(text, at) ?? readHalf(text, at);
}

function readChinese(text: string, at: number): Figure | undefined {
  const match = matchAt(CHINESE, text, at);
  const above = match && readNumeral(text, at + match[0].length);
  if (!above) return undefined;
  const below = match[1] === '万' ? 1e4 : wholeValue(match[1] ?? '');
  const percent = rounded((above.value * 100) / below);
  return Number.isFinite(percent) ? measure(at, above.end, percent, PERCENT) : undefined;
}

function readSlashed(text: string, at: number): Figure | undefined {
  const match = matchAt(SLASHED, text, at);
  if (!match) return undefined;
  const [above = 0, below = 0] = (match[5]?.normalize('NFKC').split('⁄') ?? match.slice(2, 4)).map(Number);
  if (above >= below) return undefined;
  const whole = Number(match[1] ?? match[4] ?? 0);
  const figure = fraction(text, at, at + match[0].length, whole + above / below);
  // It may as well be "1/2" for "1 or 2", or a list of numbers.
  const parts = (whole ? [whole, above, below] : [above, below]).map(anyNumber);
  figure.states.push(...parts);
  return whole ? either(figure, unclaimed(fraction(text, at, at + match[0].length, above / below))) : figure;
}

function readEnglish(text: string, at: number): Figure | undefined {
  const match = matchAt(ENGLISH, text, at);
  if (!match) return undefined;
  const [{ length }, above = 'three', word = 'quarter'] = match;
  const below = { half: 2, quarter: 4 }[word.toLowerCase()] ?? ordinalValue(word);
  const figure = fraction(text, at, at + length, englishValue(above) / below);
  // "One quarter" is as often three months.
  return below === 4 ? either(figure, measure(at, figure.end, englishValue(above), QUARTER)) : figure;
}

const QUARTER = { dimension: 'month', factor: 3 };

function readHalf(text: string, at: number): Figure | undefined {
  const half = matchAt(HALF, text, at)?.[0];
  if (half === undefined) return undefined;
  const figure = fraction(text, at, at + half.length, 0.5);
  const hasUnit = figure.end > at + half.length;
  return hasUnit && !isAt(NOT_A_LENGTH, text, at) ? figure : unclaimed(figure);
}

function fraction(text: string, start: number, end: number, exact: number): Figure {
  const value = rounded(exact);
  const unit = readUnitAfter(text, end);
  if (unit) return measure(start, unit.end, value, unit);
  const figure = measure(start, end, rounded(exact * 100), PERCENT);
  return either(figure, { start, end, states: [anyNumber(value)], needs: [[anyNumber(value)]] });
}
