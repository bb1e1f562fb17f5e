// The words that say whether a thing must, may or must not be done.
import type { Span } from '../read/plain/plain.ts';
import { leadInOf, type Phrase, type PhraseIn } from '../read/sentence.ts';
import { matchesIn, startingIn, textOf } from '../read/spans.ts';
import type { Term } from '../read/terms.ts';
import { EXCEPTION, type Force, FORCE_WORDS, NEGATION, OPPOSING } from '../vocabulary/force.ts';
import { withoutBounds } from './bounds.ts';

/** What a phrase says of one action. */
export interface Stance extends PhraseIn {
  force: Force;
  /** The word that gives the force. It may stand in the lead-in. */
  word?: Span;
  subject: Term[];
  action: Term[];
}

const PATTERN = new RegExp(FORCE_WORDS.map(([, words]) => `(${words})`).join('|'), 'gi');
// What may follow the word in a lead-in, if it is to govern the items: "must:", 不得有下列行为：
const HANDS_ON = /^(?:.{0,2}[下以][列下]行为| (?:do )?(?:any of )?the following)?\P{L}*$/u;

/** Whether it has no word for a duty, a right or a ban. */
export const isBare = ({ force }: Stance): boolean => force === 'none' || force === 'not';

/** A rule can be turned round by a "not", by an exception, or by a word that holds one. */
export const isTurned = (words: string): boolean =>
  [NEGATION, EXCEPTION, OPPOSING].some((each) => each.test(words));

export function stancesOf({ sentence, phrase }: PhraseIn): Stance[] {
  const { text, phrases } = sentence;
  const terms = (start: number, end: number) => startingIn({ start, end }, phrase.terms);
  const words = forceWordsIn(text, phrase);
  if (words.length === 0) {
    const opener = phrase === phrases[0] ? leadInOf(sentence)?.phrases.at(-1) : undefined;
    const last = opener && forceWordsIn(text, opener).at(-1);
    const given = last && HANDS_ON.test(text.slice(last.word.end, opener.end)) ? last : undefined;
    return [{ sentence, phrase, force: 'none', ...given, subject: [], action: phrase.terms }];
  }
  return words.map(({ force, word }, i) => {
    // The pair 仍可 runs into the word, and names no subject.
    const before = terms(words[i - 1]?.word.end ?? phrase.start, word.start).filter(
      ({ end }) => end <= word.start,
    );
    const after = terms(word.end, words[i + 1]?.word.start ?? phrase.end);
    // "Towing is not allowed" names the action first.
    const isLast = after.length === 0 && !/[\u4e00-\u9fff]/.test(text.charAt(word.end));
    const [subject, action] = isLast ? [[], before] : [before, after];
    return { sentence, phrase, force, word, subject, action };
  });
}

function forceWordsIn(text: string, phrase: Phrase): { force: Force; word: Span }[] {
  const words = withoutBounds(textOf(text, phrase));
  return matchesIn(words, { start: 0, end: words.length }, PATTERN).flatMap(({ start, end, match }) => {
    const [force] = FORCE_WORDS.find((_, i) => match[i + 1] !== undefined) ?? [];
    return force ? { force, word: { start: phrase.start + start, end: phrase.start + end } } : [];
  });
}
