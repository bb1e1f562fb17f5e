import type { Span } from '../plain/plain.ts';
import { type Bound, boundOf, comparisonsIn, levelsIn, withoutBounds } from '../statements/bounds.ts';
import { leadOf } from '../statements/context.ts';
import { echoesOf } from '../statements/echoes.ts';
import { hasNegation, isTurned } from '../statements/negation.ts';
import { type Phrase, type PhraseIn, phraseOf, type Sentence } from '../statements/sentence.ts';
import { textOf } from '../statements/spans.ts';
import type { Candidate, Value } from '../statements/values.ts';
import { type Check, type Compared, type Finding, firstOf, saysInstead } from './check.ts';

interface BoundIn {
  sentence: Sentence;
  bound: Bound;
}

// A value may stand in several places. Any that the best one does not clearly outdo may be the one meant.
const LEAST_LEAD = 0.3;
const LEAD_RATIO = 2.5;
const MAX_BOUNDS = 3;
const MAX_ECHOES = 4;

/** At least for at most, or the reverse. */
export const checkDirection: Check = (compared) =>
  firstOf(compared.values, (value) => ofFigure(value, compared)) ??
  firstOf(compared.statement.claims, (phrase) => ofWords(phrase, compared));

function ofFigure(
  { figure, context, same }: Value,
  { statement, sources, near, foreign, values }: Compared,
): Finding | undefined {
  const bound = boundOf({ sentence: statement, figure });
  const cited = same.filter(({ sentence }) => sources.includes(sentence.source));
  const [best] = cited;
  if (!bound || !best) return undefined;
  const isNear = near.some((sentence) => sentence === best.sentence || sentence.leadIn === best.sentence);
  if (!foreign && !isNear) return undefined;
  // How many of the statement's values stand in the same sentence.
  const companions = ({ sentence }: Candidate) =>
    values.filter((value) => value.same.some((place) => place.sentence === sentence)).length;
  const isOutdone = (place: Candidate) => {
    if (companions(place) > companions(best)) return false;
    const lead = leadOf(context, best.context, place.context);
    return lead >= LEAST_LEAD && lead >= LEAD_RATIO * leadOf(context, place.context, best.context);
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
    joined(bound, figure),
    first.sentence,
    joined(first.bound, first.figure),
  );
}

/** A bound with no figure: 不得低于强制性标准, 县级以上. */
function ofWords(phrase: Phrase, { statement, nearPhrases }: Compared): Finding | undefined {
  const bounds = wordBounds({ sentence: statement, phrase });
  if (bounds.length === 0) return undefined;
  const originals = echoesOf(phrase, nearPhrases).slice(0, MAX_ECHOES).flatMap(wordBounds);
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
  if (phrase.figures.some(({ kind, needs }) => kind !== 'clause' && needs.length > 0)) return [];
  return anchored
    .slice(0, MAX_BOUNDS)
    .flatMap(({ bound, anchor }) => (anchor ? { sentence, bound, anchor } : []));
}

function areOpposed(a: BoundIn, b: BoundIn): boolean {
  if (a.bound.side === b.bound.side) return false;
  if (a.bound.style === 'level') return true;
  const [one, other] = [surroundingsOf(a), surroundingsOf(b)];
  // "No parking within 30 m" is "park more than 30 m away".
  if (one.negated !== other.negated) return false;
  // "Not done within 30 days" is "not done for over 30 days".
  if (one.lapses && other.lapses) return false;
  if (one.demands && other.demands) return true;
  // "Above 15 km/h you are fined" names the breach of "at most 15 km/h".
  if (one.demands || other.demands) return !(one.demands ? other : one).isCase && one.turned === other.turned;
  // "If it took under 30 days you may not return it" is the other half of "over 30 days you may".
  return one.outcomeNegated === other.outcomeNegated || (one.opensNegated && other.outcomeNegated);
}

const MODAL =
  /(?:应当?|必?须|需要?|要|可以?|允许)(?:保持|控制)?在? ?$|\b(?:(?:must|shall|should|may|can|to)(?: be| stay| remain| be kept)?) $/i;
// The 违法 of 处违法所得二倍以下的罚款 names the offence, and turns no bound round.
const PENALTY = /罚款|处罚|拘留/;
const LAPSE = /^(?:.{1,8}[日天月年])?[仍还都]?(?:未|没有)/;
const CONDITION = /如果?|若|一旦|[的时者][，,]?$|[即则就将会]|属于?|视为|\b(?:if|when|where|once)\b/i;

function surroundingsOf({ sentence, bound }: BoundIn) {
  const { text, phrases, leadIn } = sentence;
  const phrase = phraseOf(sentence, bound) ?? sentence;
  const next = phrases.find(({ start }) => start >= phrase.end);
  const words = withoutBounds(text.slice(phrase.start, phrase.end));
  // "Only then may you" allows what "then you may" does.
  const outcome = withoutBounds(text.slice(bound.end, (next ?? phrase).end)).replace(/才|\bonly\b/g, '');
  // An item's outcome stands in its lead-in: 有下列情形之一的，不予登记：
  const opener = next ? undefined : leadIn?.phrases.at(-1);
  const isRefused = opener !== undefined && hasNegation(textOf(text, opener));
  const isCondition = CONDITION.test(words);
  const states = /^(?:未|没有|不[足满到])/.test(text.slice(bound.start, bound.end));
  return {
    negated: hasNegation(words),
    demands: (bound.style === 'limit' && !states) || MODAL.test(text.slice(phrase.start, bound.start)),
    turned: isTurned(words) && !PENALTY.test(words),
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
