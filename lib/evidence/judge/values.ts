// For one value in a statement: where the sources have it, and what they have in its place.
import { factsFor, placesOf } from '../link/concordance.ts';
import type { Linked, Linking } from '../link/index.ts';
import { areAlike, type Figure, isValue } from '../read/figures/figure.ts';
import { findUnits } from '../read/figures/find-figures.ts';
import { phraseOf, type Place, ruleOf, type Sentence } from '../read/sentence.ts';
import { textOf } from '../read/spans.ts';
import { NEGATION } from '../vocabulary/force.ts';
import { boundOf, type Side, withoutBounds } from './bounds.ts';
import { fit, leadOf, type Subject, subjectOf, wantedBy } from './subject.ts';

export interface Candidate extends Place {
  subject: Subject;
  /** How much of the subject of the statement's figure it shares, from 0 to 1. */
  fit: number;
  side?: Side;
}

export interface Value {
  figure: Figure;
  mine: Place;
  subject: Subject;
  side?: Side;
  /** The places that have this value, in any source, best fit first. */
  same: Candidate[];
  /** The other values of its kind in the provisions near the statement, best fit first. */
  rivals: Candidate[];
}

export const LEAST_FIT = 0.25;
const SURE_FIT = 0.35;
const LEAST_LEAD = 0.3;

export function valuesOf(
  { statement, near, anywhere, state }: Linked,
  { concordance, library }: Linking,
): Value[] {
  if (state === 'skipped') return [];
  const items = new Map<Sentence, Sentence | undefined>();
  for (const provision of [...near, ...anywhere].toReversed()) {
    if (!items.has(provision)) items.set(provision, undefined);
    for (const leadIn of provision.governors) if (leadIn.kind === 'lead-in') items.set(leadIn, provision);
  }
  const nearby = [...items.keys()]
    .reverse()
    .flatMap((sentence) => sentence.figures.map((figure) => ({ sentence, figure })));
  const known = new Map<Figure, Omit<Candidate, 'fit'>>();
  return statement.claimed.filter(isValue).map((figure) => {
    const mine = { sentence: statement, figure };
    const [subject, side] = [wantedBy(mine), boundOf(mine)?.side];
    const ranked = (places: Place[]) =>
      places
        .map((place) => {
          const theirs = known.get(place.figure) ?? {
            ...place,
            subject: subjectOf(place, items.get(place.sentence)),
            side: boundOf(place)?.side,
          };
          known.set(place.figure, theirs);
          return { ...theirs, fit: fit(subject, theirs.subject) };
        })
        .sort((a, b) => b.fit - a.fit || Number(b.side === side) - Number(a.side === side));
    const facts = factsFor(figure, library);
    const isSame = (place: Place) => facts.some((fact) => place.figure.states.includes(fact));
    const same = [
      ...new Map(
        [...nearby.filter(isSame), ...placesOf(figure, concordance, library)].map((place) => [
          place.figure,
          place,
        ]),
      ).values(),
    ];
    // The 40公里 of 时速不超过40公里 is a speed, as the source's spelling of it shows.
    const spellings = [mine, ...same.slice(0, 1).filter((place) => place.figure.kind === 'metre/second')];
    const rivals = nearby.filter(
      (place) => isValue(place.figure) && !isSame(place) && spellings.some((each) => isRival(place, each)),
    );
    return { figure, mine, subject, side, same: ranked(same), rivals: ranked(rivals) };
  });
}

/** Whether a rival is surely the value that should stand in the statement. A user may copy what we name. */
export function isCounterpart(
  rival: Candidate,
  { mine, subject, side, rivals }: Value,
  linking: Linking,
): boolean {
  const outdoes = (other: Candidate) => {
    if (other.figure.states[0] === rival.figure.states[0]) return true;
    const [lead, lag] = [
      leadOf(subject, rival.subject, other.subject),
      leadOf(subject, other.subject, rival.subject),
    ];
    const isOtherEnd = (a: Candidate, b: Candidate) =>
      a.sentence === b.sentence && side !== undefined && a.side === side && b.side !== side;
    if (isOtherEnd(other, rival) && lag >= lead) return false;
    if (isOtherEnd(rival, other) && lag < LEAST_LEAD) return true;
    // Where another value has a word of the statement that this one lacks, either may be meant.
    const isNextTo =
      other.sentence.clauses.join() === rival.sentence.clauses.join() &&
      other.sentence.source === rival.sentence.source;
    return (
      lead >= LEAST_LEAD &&
      (isNextTo ? lag < LEAST_LEAD : lead >= 2 * lag) &&
      (isDenied(rival) === isDenied(mine) || isDenied(other) === isDenied(rival))
    );
  };
  return rival.fit >= SURE_FIT && rivals.every(outdoes) && !isOtherCase(rival, subject, linking);
}

/** Whether a "not" stands before a figure in its rule. Terms leave it out, so 没有中心线 reads as 有中心线. */
function isDenied({ sentence, figure }: Place): boolean {
  const phrase = phraseOf(sentence, figure);
  const [first] = phrase ? ruleOf(sentence, phrase) : [];
  return NEGATION.test(withoutBounds(sentence.text.slice(first?.start ?? figure.start, figure.start)));
}

/** A place for 6a is not one for 6b, nor that for 远光 one for 近光, however well the rest fits. */
export function isOtherCase(place: Candidate, wanted: Subject, { concordance }: Linking): boolean {
  const differsByOne = (a: string, b: string) =>
    a.length === b.length && a.split('').filter((each, i) => each !== b[i]).length === 1;
  const others = [...place.subject.keys()].filter((key) => !wanted.has(key));
  return [...wanted.keys()].some(
    (key) =>
      !place.subject.has(key) &&
      concordance.byKey.get(key)?.length &&
      others.some((other) => differsByOne(key, other)),
  );
}

function isRival({ sentence, figure }: Place, { sentence: { text }, figure: claimed }: Place): boolean {
  if (sentence.kind === 'header') return false;
  // 3家 and 5辆 count different things.
  if (figure.kind === 'count' && sentence.text[figure.end - 1] !== text[claimed.end - 1]) return false;
  if (figure.kind !== 'number') return areAlike(figure, claimed);
  // A table keeps its units in its headers. In prose, a number without a unit is a limit only beside a bound.
  if (sentence.kind !== 'row')
    return claimed.kind === 'number' && boundOf({ sentence, figure }) !== undefined;
  const units = (phraseOf(sentence, figure)?.headers ?? []).flatMap((header) => [
    ...findUnits(textOf(sentence.text, header)),
  ]);
  return (
    claimed.kind !== 'date' &&
    (claimed.kind === 'number' ||
      units.length === 0 ||
      units.some((unit) => unit.endsWith(` ${claimed.kind}`)))
  );
}
