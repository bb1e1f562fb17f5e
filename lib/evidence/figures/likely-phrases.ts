// A shortcut only: whatever these phrases do not settle, a reading of the whole sources does.
import { WHOLE, wholeValue } from './chinese-numerals.ts';

const MAX_PHRASE_CHARS = 200;
const MAX_PLACES = 12;
const FIRST_NUMBER = new RegExp(`(?!百分)${WHOLE}`);
const IN_A_NUMBER = /[\d零一二三四五六七八九十百千]/;

/** Phrases of the texts that hold a figure as it is spelled, then those that hold its number in either script. */
export function* likelyPhrases(spelling: string, texts: string[]): Generator<string> {
  yield* phrasesWith(spelling, texts);
  const value = wholeValue(FIRST_NUMBER.exec(spelling)?.[0] ?? '');
  if (!(value > 0)) return;
  if (value < 100) yield* phrasesWith(inChinese(value), texts);
  yield* phrasesWith(String(value), texts);
}

function* phrasesWith(needle: string, texts: string[]): Generator<string> {
  let places = 0;
  for (const text of texts) {
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
      if (++places > MAX_PLACES) return;
      if (!IN_A_NUMBER.test(text.charAt(at - 1) + text.charAt(at + needle.length))) yield phraseAt(text, at);
    }
  }
}

/** No figure reaches across the ends of a Chinese phrase, so it reads the same alone. Empty for a long one. */
function phraseAt(text: string, at: number): string {
  let [start, end] = [at, at];
  while (start > 0 && !endsPhrase(text, start) && at - start < MAX_PHRASE_CHARS) start--;
  while (end < text.length && !endsPhrase(text, end) && end - start < MAX_PHRASE_CHARS) end++;
  return end - start < MAX_PHRASE_CHARS ? text.slice(start, end + 1) : '';
}

function endsPhrase(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  // 。，；
  return unit === 0x3002 || unit === 0xff0c || unit === 0xff1b;
}

/** From 1 to 99. */
function inChinese(value: number): string {
  const digit = (n: number): string => '一二三四五六七八九'.charAt(n - 1);
  const tens = Math.floor(value / 10);
  return (tens > 1 ? digit(tens) : '') + (tens > 0 ? '十' : '') + digit(value % 10);
}
