// Counting negations is nearly always wrong on free paraphrase. So this looks at one word, before the same verb,
// in a phrase that otherwise repeats the source's.
import { withoutBounds } from '../statements/bounds.ts';
import type { PhraseIn } from '../statements/echoes.ts';
import { type Force, type ForceWord, forceWordsOf } from '../statements/force.ts';
import { isTurned } from '../statements/negation.ts';
import { inheritedTerms } from '../statements/sentence.ts';
import { startingIn, textOf } from '../statements/spans.ts';
import { isChinese, keysOf, shareFound, type Term } from '../statements/terms.ts';
import { type Check, firstOf, saysInstead } from './check.ts';

/** For each word of a source, the words of a statement that contradict it. */
const OPPOSITES: Record<Force | 'none', (Force | 'none')[]> = {
  must: ['may', 'forbid', 'exempt', 'not'],
  may: ['must', 'forbid', 'not'],
  able: ['forbid', 'not'],
  forbid: ['must', 'may', 'able', 'exempt', 'none'],
  exempt: ['must', 'forbid', 'none'],
  not: ['must', 'may', 'able', 'none'],
  // Not `forbid`: a text often names an offence without forbidding it in so many words.
  none: ['not'],
};
const CONDITION =
  /^[^\p{L}]*(?:但是?|而|but )?(?:如|若|假如|倘若|即使|if|when|where|unless)|[的时][，,；;：]?$|的情况下/iu;
const LEAST_SHARE = { subject: 0.4, outcome: 0.4, verb: 0.5 };
const VERB_TERMS = 3;

/** A lost or added "not", or may for must. */
export const checkPolarity: Check = ({ echoes }) =>
  firstOf(echoes, ({ said, originals }) => {
    const original = originals.find((each) => contradicts(said, each));
    const forces = (phrase: PhraseIn) =>
      forceWordsOf(phrase)
        .map(({ force }) => force)
        .join();
    if (!original || originals.some((each) => forces(each) === forces(said))) return undefined;
    return saysInstead('polarity', said.sentence, said.phrase, original.sentence, original.phrase);
  });

function contradicts(said: PhraseIn, original: PhraseIn): boolean {
  const [mine, theirs] = [forceWordsOf(said), forceWordsOf(original)];
  const [[added, ...more], [lost, ...others]] = [without(mine, theirs), without(theirs, mine)];
  if (more.length + others.length > 0 || !OPPOSITES[lost?.force ?? 'none'].includes(added?.force ?? 'none'))
    return false;
  if ((added && !governsSame(added, said, original)) || (lost && !governsSame(lost, original, said)))
    return false;
  if (added && !hasSameSubject(added, said, original)) return false;
  if (added?.force === 'must' && lost?.force === 'may') return !isTurned(wordsOf(original));
  if (added?.force === 'may' && lost?.force === 'must') return !isTurned(wordsOf(said));

  const [a, b] = [surroundingsOf(said, added), surroundingsOf(original, lost)];
  // The opposite case may rightly have the opposite outcome.
  if (a.own !== b.own || (a.before && !b.before) || (b.before && !a.before && (a.hasCondition || !lost)))
    return false;
  if (!a.isCondition && !b.isCondition && added && lost) return true;
  // "Those who do not file are fined" says "you must file".
  if ((a.isCondition || b.isCondition) && [added, lost].some((word) => word && word.force !== 'not'))
    return false;
  const outcome = said.sentence.terms.filter(({ start }) => start >= said.phrase.end);
  if (outcome.length === 0) return !a.isCondition && !b.isCondition;
  return (
    a.after === b.after &&
    (!(a.isCondition || b.isCondition) || shareIn(original, outcome) >= LEAST_SHARE.outcome)
  );
}

const wordsOf = ({ sentence, phrase }: PhraseIn) => textOf(sentence.text, phrase);

function without(words: ForceWord[], others: ForceWord[]): ForceWord[] {
  const left = [...words];
  for (const { force } of others) {
    const at = left.findLastIndex((word) => word.force === force);
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}

/** Whether the words that follow stand in the other phrase too. A plain "not" governs only the very next one. */
function governsSame(word: ForceWord, { phrase }: PhraseIn, other: PhraseIn): boolean {
  const keys = keysOf(other.phrase.terms);
  const verb = phrase.terms.filter(({ start }) => start >= word.end).slice(0, VERB_TERMS);
  const [first] = verb;
  if (!first) return false;
  if (word.force !== 'not')
    return keys.has(first.key) || shareFound(verb, (key) => keys.has(key)) >= LEAST_SHARE.verb;
  return keys.has(first.key) && (!isChinese(first) || first.start === word.end);
}

/** "The buyer may" does not contradict "the seller must". */
function hasSameSubject(word: ForceWord, { phrase }: PhraseIn, original: PhraseIn): boolean {
  const subject = startingIn({ start: phrase.start, end: word.start }, phrase.terms).filter(
    ({ figure }) => !figure,
  );
  return subject.length === 0 || shareIn(original, subject) >= LEAST_SHARE.subject;
}

function shareIn({ sentence }: PhraseIn, terms: Term[]): number {
  const keys = keysOf([...sentence.terms, ...inheritedTerms(sentence)]);
  return shareFound(terms, (key) => keys.has(key));
}

/** Whether the words before a phrase, its own other words, and those after it turn its sense round. */
function surroundingsOf(where: PhraseIn, word?: ForceWord) {
  const { sentence, phrase } = where;
  const { text, start, end, leadIn, phrases } = sentence;
  const turned = (words: string) => isTurned(withoutBounds(words));
  const rest =
    word && word.start >= phrase.start
      ? text.slice(phrase.start, word.start) + text.slice(word.end, phrase.end)
      : wordsOf(where);
  return {
    before: turned((leadIn && !word ? textOf(text, leadIn) : '') + text.slice(start, phrase.start)),
    own: turned(rest),
    after: turned(text.slice(phrase.end - 1, end).split(/[；;]/)[0] ?? ''),
    isCondition: CONDITION.test(wordsOf(where)),
    hasCondition: phrases.some((each) => each.start < phrase.start && CONDITION.test(textOf(text, each))),
  };
}
