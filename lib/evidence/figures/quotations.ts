import { CHINESE_NUMERALS } from './chinese-numerals.ts';
import { HAN } from './sticky.ts';

// Each is looked for in every text, so a bound on their number keeps the check linear.
const MAX_PHRASES = 40;

// From its first word to the mark that ends it. It starts with no numeral, so nothing before it can join its figures.
const PHRASE = new RegExp(
  String.raw`(?<=(?:^|[\n。，；])[|“ ]{0,12}(?:\d\d?\. |- )?)(?![${CHINESE_NUMERALS}])[${HAN}][^\n。，；|]{1,120}[。，；]`,
  'g',
);

/** The answer with each Chinese phrase blanked that a text holds word for word: its figures need no reading. */
export function withoutQuotations(answer: string, texts: string[]): string {
  let phrases = 0;
  return answer.replace(PHRASE, (phrase) =>
    ++phrases <= MAX_PHRASES && texts.some((text) => text.includes(phrase))
      ? '。'.repeat(phrase.length)
      : phrase,
  );
}
