// The words that say whether a thing must, may or must not be done.
import type { Span } from '../plain/plain.ts';
import { withoutBounds } from './bounds.ts';
import type { Phrase, PhraseIn } from './sentence.ts';
import { matchesIn, startingIn, textOf } from './spans.ts';
import type { Term } from './terms.ts';

export type Force = 'exempt' | 'forbid' | 'must' | 'may' | 'able' | 'not' | 'none';

/** What a phrase says of one action. */
export interface Stance extends PhraseIn {
  force: Force;
  /** The word that gives the force. It may stand in the lead-in. */
  word?: Span;
  subject: Term[];
  action: Term[];
}

/** The first that matches wins, so those that hold another come first. */
const WORDS: [Force, string][] = [
  [
    'exempt',
    String.raw`无[需须]|不[必用]|不需要?|可以?不|\b(?:need not|(?:not|\w+n['’]t) (?:be )?(?:required|obliged|obligated|have|need) to)\b`,
  ],
  [
    'forbid',
    String.raw`不得|禁止|严禁|不准|不允许|不可以?(?!抗|[或避])|不能够?|不应[当该]?|无权|\b(?:(?:must|shall|may|should|can) ?(?:not|never)|(?:can|mustn|shouldn)['’]t|(?:is|are) not to|not (?:be )?(?:allowed|permitted)|prohibited|forbidden)\b`,
  ],
  [
    'must',
    String.raw`应[当该]|必须|(?<![相适对供反响效感回答])应(?![急用对聘诉])|须|\b(?:must|shall|required to|ha(?:s|ve) to|obliged to)\b`,
  ],
  [
    'may',
    String.raw`可以|允许|(?<![许认])可(?![能靠见行疑燃])|\b(?:may(?! \d)|can|(?:allowed|permitted) to)\b`,
  ],
  ['able', '有权|(?<![功性可职智节动才技效])能够?(?![力源量耗效否见])'],
  [
    'not',
    String.raw`不予|(?<!而)不(?![同仅但过论管断良当动时久少错])|未(?!来|成年)|没有|无(?![论线])|\b(?:not(?! only| all| always)|no(?!\.)|never)\b|n['’]t\b`,
  ],
];
const PATTERN = new RegExp(WORDS.map(([, words]) => `(${words})`).join('|'), 'gi');
// What may follow the word in a lead-in, if it is to govern the items: "must:", 不得有下列行为：
const HANDS_ON = /^(?:.{0,2}[下以][列下]行为| (?:do )?(?:any of )?the following)?\P{L}*$/u;

/** Whether it has no word for a duty, a right or a ban. */
export const isBare = ({ force }: Stance): boolean => force === 'none' || force === 'not';

export function stancesOf({ sentence, phrase }: PhraseIn): Stance[] {
  const { text, leadIn, phrases } = sentence;
  const terms = (start: number, end: number) => startingIn({ start, end }, phrase.terms);
  const words = forceWordsIn(text, phrase);
  if (words.length === 0) {
    const opener = phrase === phrases[0] ? leadIn?.phrases.at(-1) : undefined;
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
    const [force] = WORDS.find((_, i) => match[i + 1] !== undefined) ?? [];
    return force ? { force, word: { start: phrase.start + start, end: phrase.start + end } } : [];
  });
}
