import type { Figure, Reader } from './figure.ts';
import { either } from './measures.ts';
import { readNumeral } from './numerals.ts';
import { quantity } from './quantities.ts';
import { GAP, HAN, isAt, matchAt, sticky } from './sticky.ts';

const SIGN = sticky(
  String.raw`(?:(±|\+/?-|正负|plus or minus)|(零下|负|minus|negative))${GAP}|-(?=\.?\d)|(- )`,
  'i',
);
// COVID-19, 3座-5座, the page number -15-, and the long dash before an item.
const HYPHEN = sticky(String.raw`(?<=[A-Za-z\d)\]%-]|\d ?(?![至到和或及为])[${HAN}])-|-\d{1,4}-(?!\d)`);
const LINE_START = sticky(String.raw`(?<=(?:^|\n) {0,12})`);
const AFTER_A_LEAD = sticky('(?<=[为在于至到≤≥] ?)');
const TEMPERATURE = /^(?:celsius|fahrenheit|degree)$/;
const NEVER_NEGATIVE =
  /^(?:day|working-day|month|yuan|dollar|euro|count|occasion|times|multiple|gram|metre\/second)/;

export const signs: Reader = { firsts: '±+\\-正负零', words: 'minus|negative|plus or', read: readSigned };

/** -7 ℃, 零下7度 and ±5%. Most dashes are no signs: they make ranges, start items and join names. */
function readSigned(text: string, at: number, previous?: Figure): Figure | undefined {
  const match = matchAt(SIGN, text, at);
  const numeral = match && readNumeral(text, at + match[0].length);
  if (!numeral) return undefined;
  const [{ length }, bothWays, word, spaced] = match;
  const positive = quantity(text, at + length, numeral);
  const negative = { ...quantity(text, at + length, { ...numeral, value: -numeral.value }), start: at };
  if (bothWays) return { ...positive, states: [...positive.states, ...negative.states] };

  const isTemperature = TEMPERATURE.test(negative.kind ?? '');
  // 负50%的责任 is to bear it, and "minus 5 kPa" a subtraction.
  if (word) return isTemperature ? negative : undefined;
  if (previous?.end === at || isAt(HYPHEN, text, at) || NEVER_NEGATIVE.test(negative.kind ?? ''))
    return undefined;

  // "20 -30" is a range or a row, and "-5%" at a line's start is as often an item.
  const followsFigure = previous?.end === at - 1 && text[at - 1] === ' ';
  const startsLine = isAt(LINE_START, text, at);
  if (spaced && isAt(AFTER_A_LEAD, text, at)) return negative;
  if (spaced) return isTemperature && !followsFigure && !startsLine ? either(negative, positive) : undefined;
  return followsFigure || (startsLine && !isTemperature) ? either(negative, positive) : negative;
}
