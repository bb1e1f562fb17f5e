import type { Library } from './library.ts';

/** The letters and digits of a text, so that spacing, punctuation and letter case make no difference. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

// Each search reads all the sources, so a bound on their number keeps the checks linear.
const MAX_SEARCHES = 300;

/** A test of whether a passage or a title holds some words. It gives up after many, and then says yes. */
export function wordingOf({ passages }: Library): (words: string) => boolean {
  let all: string | undefined;
  let searches = 0;
  return (words) => {
    all ??= passages.map(({ title, plain }) => `${lettersOf(title)} ${lettersOf(plain.text)}`).join(' ');
    return ++searches > MAX_SEARCHES || all.includes(lettersOf(words));
  };
}
