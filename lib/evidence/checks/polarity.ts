// Counting negations is nearly always wrong on free paraphrase. So this looks at one word, before the same action,
// in a rule that otherwise repeats the source's.
import { withoutBounds } from '../statements/bounds.ts';
import { type Force, type Stance, stancesOf } from '../statements/force.ts';
import { hasException, hasNegation, isTurned } from '../statements/negation.ts';
import { inheritedTerms, type Phrase, phrasesOf, ruleOf } from '../statements/sentence.ts';
import { textOf } from '../statements/spans.ts';
import { shareIn, sharedWords, type Term, wordCount } from '../statements/terms.ts';
import { type Check, firstOf, saysInstead } from './check.ts';

/** For each force of a source, those of a statement that contradict it. */
const OPPOSITES: Record<Force, Force[]> = {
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
  /^\P{L}*(?:但是?|而|but )?(?:如|若|假如|倘若|即使|if|when|where|unless)|[的时][，,；;：]?$|的情况下/iu;
const LIMIT = /[最至][多高长大迟晚]|不超过|\b(?:at most|up to|maximum|not? more than)\b/i;
const PENALTY = /罚|责令|追究|\b(?:fine[sd]?|penalt\w+|liable)\b/i;
const LEAST_SHARE = { action: 0.5, bareAction: 0.6, subject: 0.4, condition: 0.4, outcome: 0.4 };
const LEAST_WORDS = 2;
const VERB_TERMS = 4;
// How much the rest of two sentences counts, beside the action itself.
const SURROUNDINGS = 0.3;
const NEARLY = 0.8;
const MAX_STANCES = 24;

/** A lost or added "not", or may for must. */
export const checkPolarity: Check = ({ statement, near }) => {
  const mine = statement.claims
    .flatMap((phrase) => stancesOf({ sentence: statement, phrase }))
    .slice(0, MAX_STANCES);
  const theirs = near.flatMap((sentence) => phrasesOf(sentence).flatMap(stancesOf).slice(0, MAX_STANCES));
  if (theirs.length === 0) return undefined;
  return firstOf(mine, (said) => {
    const original = theirs.find(
      (each) => areOpposed(said, each) && isSameAction(said, each) && isSameCase(said, each),
    );
    if (!original) return undefined;
    // The sources may have the rule both ways, for two cases. So may the statement.
    const closeness = closenessOf(said, original);
    const backs = (each: Stance) =>
      each.force === 'none' && said.force !== 'none'
        ? closenessOf(said, each) > closeness
        : closenessOf(said, each) >= NEARLY * closeness;
    const repeats = (each: Stance) =>
      sharedWords(said.action, each.action) >= NEARLY * sharedWords(said.action, original.action);
    if (theirs.some((each) => !areOpposed(said, each) && backs(each))) return undefined;
    if (mine.some((each) => !areOpposed(each, original) && repeats(each))) return undefined;
    return saysInstead('polarity', statement, said.phrase, original.sentence, original.phrase);
  });
};

const areOpposed = (said: Stance, original: Stance) => OPPOSITES[original.force].includes(said.force);

/** Whether it has no word for a duty, a right or a ban. */
const isBare = ({ force }: Stance) => force === 'none' || force === 'not';

function closenessOf(said: Stance, other: Stance): number {
  const words = sharedWords(said.action, other.action);
  return words && words + SURROUNDINGS * sharedWords(said.sentence.terms, termsOf(other));
}

const isMustOrMay = ({ force }: Stance) => force === 'may' || force === 'must';

function isSameAction(said: Stance, original: Stance): boolean {
  if (sharedWords(said.phrase.terms, original.phrase.terms) < LEAST_WORDS) return false;
  const share = Math.max(shareIn(said.action, original.action), shareIn(original.action, said.action));
  if (isBare(said) || isBare(original)) {
    // A plain "not" governs only the very next word.
    const governs = (a: Stance, b: Stance) =>
      a.force === 'none' || sharedWords(a.action.slice(0, 1), b.action) > 0;
    const repeats = Math.min(share, shareIn(said.phrase.terms, termsOf(original))) >= LEAST_SHARE.bareAction;
    return repeats && governs(said, original) && governs(original, said);
  }
  const hasVerbOf = (a: Stance, b: Stance) => sharedWords(b.action.slice(0, VERB_TERMS), a.action) > 0;
  if (share < LEAST_SHARE.action || !hasVerbOf(original, said)) return false;
  // "May ask for a repair" is no softer form of "must repair".
  return hasVerbOf(said, original) || !isMustOrMay(said) || !isMustOrMay(original);
}

/** The opposite case, or another party, may rightly have the opposite outcome. */
function isSameCase(said: Stance, original: Stance): boolean {
  const [a, b] = [surroundingsOf(said), surroundingsOf(original)];
  const known = termsOf(original);
  const isNew = (terms: Term[], least: number) => wordCount(terms) > 0 && shareIn(terms, known) < least;
  if (a.conditions.some(({ terms }) => isNew(terms, LEAST_SHARE.condition))) return false;
  if (hasException(a.all) !== hasException(b.all)) return false;
  const isOtherSubject = isNew(said.subject, LEAST_SHARE.subject);
  // "The buyer may" does not contradict "the seller must".
  // And "at most 5 litres may leak" is "not more than 5 litres shall leak".
  if (isMustOrMay(said) && isMustOrMay(original))
    return !isOtherSubject && !LIMIT.test(textOf(said.sentence.text, said.phrase));
  if (isOtherSubject && wordCount(said.subject) > LEAST_WORDS) return false;
  if (!isBare(said) && !isBare(original))
    return !a.isCondition && !b.isCondition && hasNegation(a.before) === hasNegation(b.before);

  if (isOtherSubject || isTurned(a.before) !== isTurned(b.before) || isTurned(a.own) !== isTurned(b.own))
    return false;
  // "Those who do not file are fined" says "you must file".
  if (PENALTY.test(a.all) && !PENALTY.test(b.all)) return false;
  if (!a.isCondition && !b.isCondition && a.outcome.length === 0) return true;
  if ((a.isCondition || b.isCondition) && !(isBare(said) && isBare(original))) return false;
  if (isTurned(a.after) !== isTurned(b.after)) return false;
  return (!a.isCondition && !b.isCondition) || shareIn(a.outcome, known) >= LEAST_SHARE.outcome;
}

const termsOf = ({ sentence }: Stance) => [...sentence.terms, ...inheritedTerms(sentence)];

/** The rest of the rule in which a stance stands. */
function surroundingsOf({ sentence, phrase, word }: Stance) {
  const { text, leadIn } = sentence;
  const rule = ruleOf(sentence, phrase);
  const [earlier, later] = [rule.slice(0, rule.indexOf(phrase)), rule.slice(rule.indexOf(phrase) + 1)];
  const wordsOf = (each: Phrase) => withoutBounds(textOf(text, each));
  const isCondition = (each: Phrase) => CONDITION.test(textOf(text, each));
  const hasOwnWord = word && word.start >= phrase.start;
  const own = hasOwnWord
    ? withoutBounds(`${text.slice(phrase.start, word.start)} ${text.slice(word.end, phrase.end)}`)
    : wordsOf(phrase);
  const opening = word || !leadIn ? [] : leadIn.phrases;
  const before = [...opening, ...earlier].map(wordsOf).join('') + own;
  const after = later.map(wordsOf).join('');
  return {
    own,
    before,
    after,
    all: before + after,
    isCondition: isCondition(phrase),
    conditions: earlier.filter(isCondition),
    outcome: later.flatMap(({ terms }) => terms),
  };
}
