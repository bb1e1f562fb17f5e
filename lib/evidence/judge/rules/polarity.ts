// Counting negations is nearly always wrong on free paraphrase. So this looks at one word, before the same action,
// in a rule that otherwise repeats the source's.
import { allTermsOf, type PhraseIn, type Sentence } from '../../read/sentence.ts';
import { matchesIn, startingIn, textOf } from '../../read/spans.ts';
import { shareIn, sharedWords, type Term, wordCount } from '../../read/terms.ts';
import { type Force, NEGATION } from '../../vocabulary/force.ts';
import { PARTY } from '../../vocabulary/parties.ts';
import { isBare, isTurned, type Stance, stancesOf } from '../force.ts';
import { firstOf, nearPhrasesOf, type Rule, saysInstead } from '../rule.ts';
import { surroundingsOf } from '../surroundings.ts';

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
const LIMIT = /[最至][多高长大迟晚]|不超过|\b(?:at most|up to|maximum|not? more than)\b/i;
const EXCEPTED = /除.{1,40}?外|\b(?:except|other than) .{1,60}/gi;
const LEAST_SHARE = { action: 0.5, bareAction: 0.6, subject: 0.4, condition: 0.4, outcome: 0.4 };
const LEAST_WORDS = 2;
const VERB_TERMS = 4;
// How much the rest of two sentences counts, beside the action itself.
const SURROUNDINGS = 0.3;
const NEARLY = 0.8;
const MAX_ORIGINALS = 3;

/** A lost or added "not", or may for must. */
export const polarity: Rule = (compared) => {
  const { statement, links, values } = compared;
  const nearPhrases = nearPhrasesOf(compared);
  // On the other side of a figure, the opposite rule may well hold.
  const isOtherSide = values.some(({ side, same: [best] }) => side && best?.side && side !== best.side);
  if (nearPhrases.length === 0 || isOtherSide) return undefined;
  const mine = statement.claims.flatMap((phrase) => stancesOf({ sentence: statement, phrase }));
  const theirs = nearPhrases.flatMap(stancesOf);
  const itemOf = ({ sentence }: Stance) =>
    links.find(({ provision }) => provision.governors.includes(sentence))?.provision;
  return firstOf(mine, (said) => {
    const original = theirs
      .filter((each) => areOpposed(said, each) && isSameAction(said, each, itemOf(each)))
      .slice(0, MAX_ORIGINALS)
      .find((each) => isSameCase(said, each, itemOf(each)));
    if (!original || nearPhrases.some((place) => excepts(place, said))) return undefined;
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

/** 除校车以外的机动车可以… leaves a statement free to say the opposite of 校车. */
function excepts({ sentence, phrase }: PhraseIn, { subject }: Stance): boolean {
  return matchesIn(sentence.text, phrase, EXCEPTED).some(
    (span) => shareIn(subject, startingIn(span, phrase.terms)) >= NEARLY,
  );
}

function areOpposed(said: Stance, original: Stance): boolean {
  // An item of a list of offences may be named without the ban that opens the list.
  if (said.force === 'none' && original.word && original.word.start < original.phrase.start) return false;
  return OPPOSITES[original.force].includes(said.force);
}

function closenessOf(said: Stance, other: Stance): number {
  const words = sharedWords(said.action, other.action);
  return words && words + SURROUNDINGS * sharedWords(said.sentence.terms, allTermsOf(other.sentence));
}

const isMustOrMay = ({ force }: Stance) => force === 'may' || force === 'must';

/** A lead-in lays down its rule for the case that its item names. */
const termsOfRule = ({ sentence }: Stance, item?: Sentence) =>
  item ? [...allTermsOf(sentence), ...item.terms] : allTermsOf(sentence);

function isSameAction(said: Stance, original: Stance, item?: Sentence): boolean {
  const [inPhrase, inRule] = [original.phrase.terms, termsOfRule(original, item)].map((terms) =>
    sharedWords(said.phrase.terms, terms),
  );
  if ((inPhrase ?? 0) < LEAST_WORDS && (isBare(said) || isBare(original) || (inRule ?? 0) < 2 * LEAST_WORDS))
    return false;
  const share = Math.max(shareIn(said.action, original.action), shareIn(original.action, said.action));
  if (isBare(said) || isBare(original)) {
    // A plain "not" governs only the very next word.
    const governs = (a: Stance, b: Stance) =>
      a.force === 'none' || sharedWords(a.action.slice(0, 1), b.action) > 0;
    const repeats =
      Math.min(share, shareIn(said.phrase.terms, termsOfRule(original, item))) >= LEAST_SHARE.bareAction;
    return repeats && governs(said, original) && governs(original, said);
  }
  const hasVerbOf = (a: Stance, b: Stance) => sharedWords(b.action.slice(0, VERB_TERMS), a.action) > 0;
  if (share < LEAST_SHARE.action || !hasVerbOf(original, said)) return false;
  // "May ask for a repair" is no softer form of "must repair".
  return hasVerbOf(said, original) || !isMustOrMay(said) || !isMustOrMay(original);
}

/** The opposite case, or another party, may rightly have the opposite outcome. */
function isSameCase(said: Stance, original: Stance, item?: Sentence): boolean {
  const [a, b] = [surroundingsOf(said), surroundingsOf(original, item)];
  const isNew = (terms: Term[], least: number) =>
    wordCount(terms) > 0 && shareIn(terms, termsOfRule(original, item)) < least;
  if (a.hasException !== b.hasException || isNew(a.conditions, LEAST_SHARE.condition)) return false;
  const isOtherSubject = isNew(said.subject, LEAST_SHARE.subject);
  // Whoever wants mediation must apply in time, so anyone may apply.
  if (said.force === 'may' && original.force === 'must' && b.isOnRequest) return false;
  // "The buyer may" does not contradict "the seller must", nor "at most 5 litres may leak" the same with "shall".
  if (isMustOrMay(said) && isMustOrMay(original))
    return (
      (!isOtherSubject || (said.force === 'must' && original.subject.length === 0)) &&
      !LIMIT.test(textOf(said.sentence.text, said.phrase))
    );
  const namesParty = ({ sentence, phrase, word = phrase }: Stance) =>
    PARTY.test(sentence.text.slice(phrase.start, word.start));
  if (isOtherSubject && (wordCount(said.subject) > LEAST_WORDS || (namesParty(said) && namesParty(original))))
    return false;
  const inCondition = a.isCondition || b.isCondition;
  const isTurnedAlike = (part: 'action' | 'own' | 'before' | 'after') =>
    isTurned(a[part]) === isTurned(b[part]);
  if (NEGATION.test(a.before) !== NEGATION.test(b.before)) return false;
  // "Must waive it" says "need not show it".
  if (!isBare(said) && !isBare(original)) return !inCondition && isTurnedAlike('action');

  if (isOtherSubject || !isTurnedAlike('own') || !isTurnedAlike('before')) return false;
  // "Those who do not file are fined" says "you must file".
  if (a.hasPenalty && !b.hasPenalty) return false;
  if (!inCondition) return a.outcome.length === 0 || isTurnedAlike('after');
  const isSameOutcome =
    a.outcome.length > 0 && isTurnedAlike('after') && !isNew(a.outcome, LEAST_SHARE.outcome);
  return isBare(said) && isBare(original) && isSameOutcome;
}
