import type { Phrase, PhraseIn } from './sentence.ts';
import { sharedWords, wordCount } from './terms.ts';

const LEAST = { words: 2, share: 0.6 };
// One phrase may take in several of the other's.
const LEAST_WITHIN = { words: 3, share: 0.8 };
const NEARLY = 0.15;

/** The phrase of the sources that a statement's phrase repeats closely, then any that is nearly as close. */
export function echoesOf({ terms }: Phrase, originals: PhraseIn[]): PhraseIn[] {
  const all = wordCount(terms);
  const close = originals
    .map((original) => ({ original, words: sharedWords(terms, original.phrase.terms) }))
    .filter(
      ({ original, words }) =>
        words >= Math.max(LEAST.words, LEAST.share * all) ||
        words >= Math.max(LEAST_WITHIN.words, LEAST_WITHIN.share * wordCount(original.phrase.terms)),
    )
    .sort((a, b) => b.words - a.words);
  const least = (close[0]?.words ?? 0) - NEARLY * all;
  return close.filter(({ words }) => words >= least).map(({ original }) => original);
}
