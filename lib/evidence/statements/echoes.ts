// The phrases of the sources that a phrase of a statement repeats closely.
import type { Linked } from './link.ts';
import type { PhraseIn } from './sentence.ts';
import { startingIn } from './spans.ts';
import { keysOf, wordCount } from './terms.ts';

export interface Echo {
  said: PhraseIn;
  /** The closest phrase first, then any that is nearly as close. */
  originals: [PhraseIn, ...PhraseIn[]];
}

const LEAST_WORDS = 2;
const LEAST_SHARE = 0.6;
const LEAST_WORDS_WITHIN = 3;
const LEAST_SHARE_WITHIN = 0.8;
const NEARLY = 0.15;
const MAX_PHRASES = 24;

export function echoesOf({ statement, terms: claimed, near }: Linked): Echo[] {
  const phrases = near.flatMap((sentence) =>
    sentence.phrases
      .slice(0, MAX_PHRASES)
      .map((phrase) => ({ sentence, phrase, keys: keysOf(phrase.terms) })),
  );
  return statement.claims.slice(0, MAX_PHRASES).flatMap((phrase) => {
    const terms = startingIn(phrase, claimed);
    const [first, ...others] = phrases
      .map((original) => {
        const shared = terms.filter(({ key }) => original.keys.has(key));
        const words = wordCount(shared);
        // One phrase may take in several of the other's.
        const isWithin =
          words >= LEAST_WORDS_WITHIN && words >= LEAST_SHARE_WITHIN * wordCount(original.phrase.terms);
        return {
          ...original,
          share: words / wordCount(terms),
          isClose: isWithin || (words >= LEAST_WORDS && words >= LEAST_SHARE * wordCount(terms)),
        };
      })
      .filter(({ isClose }) => isClose)
      .sort((a, b) => b.share - a.share);
    if (!first) return [];
    const originals: Echo['originals'] = [
      first,
      ...others.filter(({ share }) => share >= first.share - NEARLY),
    ];
    return { said: { sentence: statement, phrase }, originals };
  });
}
