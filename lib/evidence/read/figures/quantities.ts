import { placeFact } from './clauses.ts';
import { NUMBER_WORD } from './english-numerals.ts';
import { anyNumber, type Figure, loneNumber, rounded, DIGIT_CHARS, type Reader } from './figure.ts';
import { either, measure, PERCENT, unclaimed } from './measures.ts';
import { type Numeral, readNumeral } from './numerals.ts';
import { isClaimByItself, isTurnOfPhrase } from './ordinary-words.ts';
import { GAP, HAN, isAt, matchAt, sticky } from './sticky.ts';
import { rateOf, readUnit, readUnitAfter, type UnitInText } from './units.ts';

const SPACED = sticky(String.raw`\d{1,3}(?: \d{3}){1,3}(?!\d|[.,]\d)`);
const AND_A_HALF = sticky('个半(?=月|小时)| and a half');
const HALF_MORE = sticky('(?<=年|小时)半');
const RANGE = sticky(
  `${GAP}(?:[-~至到或和及、/±]|以上|或者|(?:, )?(?:to|and|or|through) |, |- (?:to|or) )${GAP}(?:[$¥€£+-]|零下)?`,
);
const RATE_BEFORE = sticky(
  `(?<=(每${GAP}(?:小时|秒钟?|分钟|百?公里|千米|百?毫升|升|立方米|伏特?|千瓦时)${GAP})(?:[\\d${HAN}]{1,4}[-~至到])?)`,
);
const SPEED_BEFORE = sticky('(?<=(?:时速|车速|速度|限速|每小时)[^。\\n]{0,60})');
const SPEED = { dimension: 'metre/second', factor: 1000 / 3600 };
const DECADE = sticky(String.raw`(?<=\d0)'?s\b`);
const ORDINAL_ENDING = sticky(String.raw`(?:st|nd|rd|th)\b`);
const COUNTED = sticky(
  String.raw`${GAP}(?:[${HAN}]|-?(?!(?:and|or|to|for|in|at|on|if|of|per|is|was|when|with)\b)[a-z]{2})`,
);

export const quantities: Reader = {
  firsts: `${DIGIT_CHARS}.零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾`,
  words: String.raw`${NUMBER_WORD}\b`,
  read: readQuantity,
};

/** A numeral with whatever unit it has, its own or that of the range which it opens. */
function readQuantity(text: string, at: number): Figure | undefined {
  const groups = matchAt(SPACED, text, at)?.[0];
  if (groups) return spacedThousands(text, at, groups);
  const numeral = readNumeral(text, at);
  return numeral && quantity(text, at, numeral);
}

/** Standards write 50 000 km; a row of a table looks the same. */
function spacedThousands(text: string, at: number, groups: string): Figure {
  const value = Number(groups.replaceAll(' ', ''));
  const figure = quantity(text, at, { end: at + groups.length, value, scale: 1, script: 'digits' });
  const cells = groups.split(' ').map(Number);
  const states = cells.flatMap((cell) => [anyNumber(cell), loneNumber(cell)]);
  return either(figure, { ...figure, states, needs: [cells.map(anyNumber)] });
}

export function quantity(text: string, at: number, numeral: Numeral): Figure {
  if (Number.isNaN(numeral.value)) return { start: at, end: numeral.end, states: [], needs: [] };

  const figure = withOwnUnit(text, at, numeral) ?? withRangeUnit(text, at, numeral);
  if (!figure) return withoutUnit(text, at, numeral);
  return isTurnOfPhrase(text, at, numeral) ? unclaimed(figure) : figure;
}

function withOwnUnit(text: string, at: number, numeral: Numeral): Figure | undefined {
  if (isAt(DECADE, text, numeral.end)) return undefined;
  const half = matchAt(AND_A_HALF, text, numeral.end)?.[0];
  const unit =
    half && text[numeral.end + 2] === '月'
      ? { dimension: 'month', factor: 1, end: numeral.end + 3 }
      : readUnitAfter(text, numeral.end + (half?.length ?? 0));
  if (!unit) return undefined;
  if (unit.dimension === 'month' && unit.factor === 12 && isYear(numeral.value)) {
    return { ...plainNumber(at, numeral), end: unit.end };
  }
  const halfAfter = isAt(HALF_MORE, text, unit.end);
  const value = numeral.value + (half || halfAfter ? 0.5 : 0);
  return inContext(text, at, unit.end + (halfAfter ? 1 : 0), value, unit, numeral.scale);
}

/** The 5 of 5至10万元 or of "5-10 days". */
function withRangeUnit(text: string, at: number, first: Numeral): Figure | undefined {
  const link = matchAt(RANGE, text, first.end)?.[0];
  const last = link === undefined ? undefined : readNumeral(text, first.end + link.length);
  if (!last || last.script !== first.script || isYear(first.value)) return undefined;
  const unit = readUnitAfter(text, last.end);
  const sharesScale = first.scale === 1 && last.scale > 1 && first.value * last.scale < last.value;
  const value = sharesScale ? rounded(first.value * last.scale) : first.value;
  if (!unit)
    return sharesScale ? either(plainNumber(at, { ...first, value }), plainNumber(at, first)) : undefined;

  const figure = inContext(text, at, first.end, value, unit, sharesScale ? last.scale : first.scale);
  // In prose, "Group 1, 10 days" and "in May of 98 and 3 years later" are no ranges.
  return /[a-z,、]/.test(link ?? '') && !link?.includes('to')
    ? either(figure, plainNumber(at, first))
    : figure;
}

/** Chinese puts the divisor first (每小时120公里), or leaves it to a word for speed (时速不得超过15公里). */
function inContext(
  text: string,
  at: number,
  end: number,
  value: number,
  unit: UnitInText,
  scale: number,
): Figure {
  const figure = measure(at, end, value, unit, scale);
  const before = matchAt(RATE_BEFORE, text, at);
  if (before?.[1] !== undefined) {
    const start = text.lastIndexOf('每', at);
    const divisor = readUnit(text, start + before[1].length - before[1].slice(1).trimStart().length);
    const rate = divisor && rateOf(unit, divisor);
    if (rate) {
      const whole = measure(start + before[1].length === at ? start : at, end, value, rate, scale);
      whole.states.push(...figure.states);
      return whole;
    }
  }
  const maybeSpeed = unit.dimension === 'metre' && unit.factor === 1000 && isAt(SPEED_BEFORE, text, at);
  return maybeSpeed ? either(figure, measure(at, end, value, SPEED)) : figure;
}

const PERCENT_RANGE = sticky(`(?<=百分之[^至到\\s]{1,6}[至到~-])`);

function withoutUnit(text: string, at: number, numeral: Numeral): Figure {
  if (isAt(PERCENT_RANGE, text, at)) return measure(at, numeral.end, numeral.value, PERCENT);
  const figure = plainNumber(at, numeral);
  const claimed = isClaimByItself(text, at, numeral);
  if (numeral.script === 'chinese' && !claimed && !isAt(CLASSIFIER, text, numeral.end)) figure.states = [];
  else if (isAt(ORDINAL_ENDING, text, numeral.end)) figure.end += 2;
  else if (isAt(COUNTED, text, numeral.end)) figure.states.push(`${numeral.value} count`);
  else figure.states.push(loneNumber(numeral.value));
  // 14条 is as likely an article as a count.
  if (text[numeral.end] === '条') figure.needs.push([placeFact('clause', String(numeral.value))]);
  if (!Number.isInteger(numeral.value)) figure.states.push(placeFact('clause', text.slice(at, numeral.end)));
  return claimed ? figure : unclaimed(figure);
}

const CLASSIFIER = sticky('[个种类项级条件只张部次位座轴轮号届大]');

function plainNumber(start: number, { end, value }: Numeral): Figure {
  return { start, end, kind: 'number', states: [anyNumber(value)], needs: [[anyNumber(value)]] };
}

function isYear(value: number): boolean {
  return Number.isInteger(value) && value >= 1800 && value <= 2200;
}
