import { anyNumber, type Figure, rounded, type Reader } from './figure.ts';
import { either, measure } from './measures.ts';
import { readNumeral } from './numerals.ts';
import { GAP, matchAt, sticky } from './sticky.ts';
import { CURRENCY_SIGNS } from '../../vocabulary/units.ts';

const SIGNS = '$¥€£';
const CODES = 'USD|RMB|CNY|EUR|GBP';
const SIGN = sticky(`([${SIGNS}]|${CODES})${GAP}(?=\\.?\\d)`);
const SHORT_SCALE = sticky(String.raw`(?:k|mn?|bn?)\b`, 'i');
const SHORT_SCALES = new Map(Object.entries({ k: 1e3, m: 1e6, b: 1e9 }));
const RANGE = sticky(`${GAP}(?:[-~]|to |and )${GAP}[$¥€£]?`);

export const money: Reader = { firsts: SIGNS, words: CODES, read: readMoney };

/** An amount whose currency stands before it: "$5 million", "RMB 100,000", "£3m". */
function readMoney(text: string, at: number): Figure | undefined {
  const sign = matchAt(SIGN, text, at);
  const amount = sign && readNumeral(text, at + sign[0].length);
  const dimension = CURRENCY_SIGNS.get(sign?.[1] ?? '');
  if (!amount || !dimension) return undefined;

  const unit = { dimension, factor: 1 };
  const short = matchAt(SHORT_SCALE, text, amount.end)?.[0] ?? '';
  const value = rounded(amount.value * (SHORT_SCALES.get(short.charAt(0).toLowerCase()) ?? 1));
  const figure = measure(at, amount.end + short.length, value, unit, amount.scale);

  const link = matchAt(RANGE, text, figure.end);
  const last = link && readNumeral(text, figure.end + link[0].length);
  if (!last) return figure;
  figure.states.push(`${last.value} ${dimension}`, anyNumber(last.value));
  const sharesScale = amount.scale === 1 && value * last.scale < last.value;
  return sharesScale ? either(figure, measure(at, figure.end, rounded(value * last.scale), unit)) : figure;
}
