import { ORDINAL_WORD, ordinalValue } from './english-numerals.ts';
import { anyNumber, type Fact, type Figure, type Reader } from './figure.ts';
import { measure, measureFact } from './measures.ts';
import { isAt, matchAt, sticky } from './sticky.ts';
import { readUnit } from './units.ts';

const WORDS = new Map<string, Fact[]>([
  ['once', ['1 times', '1 kind of times']],
  ['twice', ['2 times', '2 kind of times']],
  ['double', ['2 times', '2 kind of times']],
  ['双倍', ['2 multiple', '2 kind of times']],
  ['annual', ['12 month']],
  ['annually', ['12 month']],
  ['yearly', ['12 month']],
  ['quarterly', ['3 month']],
  ['每季度', ['3 month']],
  ['monthly', ['1 month']],
  ['每月', ['1 month']],
  ['a decade', ['120 month']],
  ['a dozen', [anyNumber(12)]],
]);
const WORD = [...WORDS.keys()].join('|');
const ONE = String.raw`(?:每|(?:an?|each|every) )(?=年|日|天|周|个月|year|month|week|day|hour|minute)`;

const IMPLIED = sticky(`(${WORD})|(${ORDINAL_WORD})|${ONE}`, 'i');
const AFTER_WITHIN = sticky('(?<=within )a', 'i');

export const impliedFigures: Reader = {
  firsts: '每双',
  words: String.raw`(?:${WORD}|${ORDINAL_WORD})\b|${ONE}`,
  read: readImplied,
};

/** Words that give a figure without a numeral: "a year", 每年, "twice", "third". They support, but seldom claim. */
function readImplied(text: string, at: number): Figure | undefined {
  const match = matchAt(IMPLIED, text, at);
  if (!match) return undefined;
  const [{ length }, word, ordinal] = match;
  const unit = word || ordinal ? undefined : readUnit(text, at + length);
  const states = [...(WORDS.get(word?.toLowerCase() ?? '') ?? [])];
  if (ordinal) states.push(anyNumber(ordinalValue(ordinal)));
  if (unit) states.push(measureFact(1, unit));
  if (unit && isAt(AFTER_WITHIN, text, at)) return measure(at, unit.end, 1, unit);
  return { start: at, end: at + length, states, needs: word === '双倍' ? [['2 multiple'], ['2 times']] : [] };
}
