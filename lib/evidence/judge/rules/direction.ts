import { isClaimBesidesClause } from '../../read/figures/figure.ts';
import type { Span } from '../../read/plain/plain.ts';
import { leadInOf, type Phrase, type PhraseIn, phraseOf, type Sentence } from '../../read/sentence.ts';
import { textOf } from '../../read/spans.ts';
import { sharedWords, wordCount } from '../../read/terms.ts';
import { A_CASE, DEMANDS, FINE, LAPSE } from '../../vocabulary/bounds.ts';
import { NEGATION } from '../../vocabulary/force.ts';
import { type Bound, boundOf, comparisonsIn, levelsIn, withoutBounds } from '../bounds.ts';
import { isTurned } from '../force.ts';
import { type Compared, firstOf, nearPhrasesOf, type Objection, type Rule, saysInstead } from '../rule.ts';
import { leadOf } from '../subject.ts';
import type { Candidate, Value } from '../values.ts';

interface BoundIn {
  sentence: Sentence;
  bound: Bound;
}

// A value may stand in several places. Any that the best one does not clearly outdo may be the one meant.
const LEAST_LEAD = 0.3;
const LEAD_RATIO = 2.5;

/** At least for at most, or the reverse. */
export const direction: Rule = (compared) =>
  firstOf(compared.values, (value) => ofFigure(value, compared)) ??
  firstOf(compared.statement.claims, (phrase) => ofWords(phrase, compared));

function ofFigure(
  { figure, subject, same }: Value,
  { statement, sources, near, state, values }: Compared,
): Objection | undefined {
  const foreign = state === 'foreign';
  const bound = boundOf({ sentence: statement, figure });
  const cited = same.filter(({ sentence }) => sources.includes(sentence.source));
  const [best] = cited;
  if (!bound || !best) return undefined;
  const isNear = near.some(
    (sentence) => sentence === best.sentence || sentence.governors.includes(best.sentence),
  );
  if (!foreign && !isNear) return undefined;
  // How many of the statement's values stand in the same sentence.
  const companions = ({ sentence }: Candidate) =>
    values.filter((value) => value.same.some((place) => place.sentence === sentence)).length;
  const isOutdone = (place: Candidate) => {
    if (companions(place) > companions(best)) return false;
    const lead = leadOf(subject, best.subject, place.subject);
    return lead >= LEAST_LEAD && lead >= LEAD_RATIO * leadOf(subject, place.subject, best.subject);
  };
  const theirs = cited
    .filter((place) => foreign || !isOutdone(place))
    .map((place) => ({ ...place, bound: boundOf(place) }));
  const [first] = theirs;
  const conflicts = theirs.every(
    (place) => place.bound && areOpposed({ sentence: statement, bound }, { ...place, bound: place.bound }),
  );
  if (!first?.bound || !conflicts) return undefined;
  return saysInstead(
    'direction',
    statement,
    bound.start < statement.start ? figure : joined(bound, figure),
    first.sentence,
    first.bound.start < first.sentence.start ? first.bound : joined(first.bound, first.figure),
  );
}

/** A bound with no figure: 不得低于强制性标准, 县级以上. */
function ofWords(phrase: Phrase, compared: Compared): Objection | undefined {
  const { statement } = compared;
  const bounds = wordBounds({ sentence: statement, phrase });
  if (bounds.length === 0) return undefined;
  const originals = nearPhrasesOf(compared)
    .filter((each) => {
      const words = sharedWords(phrase.terms, each.phrase.terms);
      return (
        words >=
        Math.max(2, Math.min(0.6 * wordCount(phrase.terms), Math.max(3, 0.8 * wordCount(each.phrase.terms))))
      );
    })
    .flatMap(wordBounds);
  return firstOf(bounds, (mine) => {
    const theirs = originals.filter(({ anchor }) => anchor.key === mine.anchor.key);
    const [first] = theirs;
    if (!first || !theirs.every((each) => areOpposed(mine, each))) return undefined;
    return saysInstead(
      'direction',
      statement,
      joined(mine.bound, mine.anchor),
      first.sentence,
      joined(first.bound, first.anchor),
    );
  });
}

function wordBounds({ sentence, phrase }: PhraseIn) {
  const anchored = [
    ...comparisonsIn(sentence.text, phrase).map((bound) => ({
      bound,
      anchor: phrase.terms.find(({ start }) => start >= bound.end),
    })),
    ...levelsIn(sentence.text, phrase).map((bound) => ({
      bound,
      anchor: phrase.terms.find(({ end }) => end === bound.start),
    })),
  ];
  if (phrase.figures.some(isClaimBesidesClause)) return [];
  return anchored.flatMap(({ bound, anchor }) => (anchor ? { sentence, bound, anchor } : []));
}

function areOpposed(a: BoundIn, b: BoundIn): boolean {
  if (a.bound.side === b.bound.side) return false;
  if (a.bound.style === 'level') return true;
  const [one, other] = [surroundingsOf(a), surroundingsOf(b)];
  // "No parking within 30 m" is "park more than 30 m away".
  if (one.negated !== other.negated) return false;
  // "Not done within 30 days" is "not done for over 30 days".
  if (one.lapses && other.lapses) return false;
  // The same outcome for the opposite case.
  const isSameOutcome = sharedWords(one.outcome, other.outcome) >= 2 || !one.hasOutcome;
  if (one.isIf && other.isIf && isSameOutcome) return one.outcomeNegated === other.outcomeNegated;
  if (one.demands && other.demands) return true;
  // "Above 15 km/h you are fined" names the breach of "at most 15 km/h".
  if (one.demands || other.demands) return !(one.demands ? other : one).isCase && one.turned === other.turned;
  // "If it took under 30 days you may not return it" is the other half of "over 30 days you may".
  return one.outcomeNegated === other.outcomeNegated || (one.opensNegated && other.outcomeNegated);
}

function surroundingsOf({ sentence: own, bound }: BoundIn) {
  const sentence = bound.start < own.start ? (leadInOf(own) ?? own) : own;
  const { text, phrases } = sentence;
  const phrase = phraseOf(sentence, bound) ?? sentence;
  const next = phrases.find(({ start }) => start >= phrase.end);
  const words = withoutBounds(text.slice(phrase.start, phrase.end));
  // "Only then may you" allows what "then you may" does.
  const outcome = withoutBounds(text.slice(bound.end, (next ?? phrase).end)).replace(/才|\bonly\b/g, '');
  // An item's outcome stands in its lead-in: 有下列情形之一的，不予登记：
  const opener = next ? undefined : leadInOf(sentence)?.phrases.at(-1);
  const isRefused = opener !== undefined && NEGATION.test(textOf(text, opener));
  const isCondition = A_CASE.test(words);
  const states = /^(?:未|没有|不[足满到])/.test(text.slice(bound.start, bound.end));
  return {
    outcome: [...(next ? [next] : []), ...(leadInOf(sentence)?.phrases ?? [])].flatMap(({ terms }) => terms),
    hasOutcome: next !== undefined,
    isIf: /[的时][，,；;。\ufffc]*$|^(?:如|若|if\b|when\b)/i.test(words.trim()),
    negated: NEGATION.test(words),
    demands: (bound.style === 'limit' && !states) || DEMANDS.test(text.slice(phrase.start, bound.start)),
    turned: isTurned(words) && !FINE.test(words),
    isCase:
      bound.style === 'passing' ||
      states ||
      isRefused ||
      (isCondition && (isTurned(outcome) || /罚/.test(outcome))),
    outcomeNegated: isTurned(outcome) || isRefused,
    lapses: LAPSE.test(text.slice(bound.end, phrase.end)),
    // 禁止进入的有：… puts the outcome first.
    opensNegated: isTurned(withoutBounds(text.slice(sentence.start, phrase.start))),
  };
}

const joined = (a: Span, b: Span): Span => ({
  start: Math.min(a.start, b.start),
  end: Math.max(a.end, b.end),
});
