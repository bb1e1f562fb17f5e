// What a figure is about: the words round it, each weighed by how closely it is tied to the figure.
import { areAlike, type Figure, isClaim, isName } from '../read/figures/figure.ts';
import type { Span } from '../read/plain/plain.ts';
import { type Phrase, phraseOf, type Place, ruleOf, type Sentence } from '../read/sentence.ts';
import { matchesIn, startingIn, textOf } from '../read/spans.ts';
import type { Term } from '../read/terms.ts';

/** From a term's key to its weight, from 0 to 1. */
export type Subject = Map<string, number>;

const WEIGHT = { own: 1, heading: 1, before: 0.7, opening: 0.5, list: 0.7, after: 0.5, sentence: 0.2 };
// What a statement shares with the other items of its list or table says little of its own figure.
// The words of its other figures say nothing.
const WANTED = { ...WEIGHT, heading: 0.5, list: 0.5, sentence: 0 };
// Figures this near make one value: 5万元以上20万元, 100 km/h (62.2 mph).
const MAX_GAP = 8;
const CONJUNCTION = /[、或并且]|(?<!共)和|\b(?:and|or|while|but)\b/g;

/** A lead-in gives its figure to the case that an `item` names. */
export function subjectOf({ sentence, figure }: Place, item?: Sentence, weights = WEIGHT): Subject {
  const subject: Subject = new Map();
  const add = (spans: { terms: Term[] }[], weight: number) => {
    for (const { terms } of spans) {
      for (const term of terms) {
        // A wrong fine would be backed by its own wrong other end, and a clause's number says nothing of its subject.
        if (term.figure && (areAlike(term.figure, figure) || term.figure.kind === 'clause')) continue;
        if (weight > (subject.get(term.key) ?? 0)) subject.set(term.key, weight);
      }
    }
  };
  const { text, phrases, governors, kind } = sentence;
  const own = phraseOf(sentence, figure);
  add([sentence], weights.sentence);
  add(item ? [item] : [], weights.list);
  for (const each of governors) add([each], each.kind === 'heading' ? weights.heading : weights.list);
  if (!own) return subject;
  const [shared, words] = divide(text, own, figure);
  add([{ terms: startingIn(shared, own.terms) }], weights.opening);
  add([{ terms: startingIn(words, own.terms) }], weights.own);

  const hasRival = ({ figures }: Phrase) =>
    figures.some((other) => areAlike(other, figure) && isClaim(other));
  if (kind === 'row') {
    add(own.headers, weights.heading);
    add(
      phrases.filter((cell) => !hasRival(cell)),
      weights.own,
    );
    return subject;
  }
  const rule = ruleOf(sentence, own);
  const [earlier, later] = [rule.slice(0, rule.indexOf(own)), rule.slice(rule.indexOf(own) + 1)];
  const next = later.findIndex(hasRival);
  // In "whoever does this, a firm pays 500, a person 50", the second value has the conditions of the first.
  const last = earlier.findLastIndex((each) => !hasRival(each));
  const conditions = earlier.slice(0, last + 1);
  add(conditions.slice(conditions.findLastIndex(hasRival) + 1), weights.before);
  add(next < 0 ? later : later.slice(0, next), weights.after);
  if (!phrases.slice(0, phrases.indexOf(own)).some(hasRival)) add(phrases.slice(0, 1), weights.opening);
  return subject;
}

/**
 * In "cars and vans report in 5 days and file in 10", the words that open it for both figures ("cars and"),
 * and those that are about the given one ("vans report in 5 days").
 */
function divide(text: string, phrase: Phrase, figure: Figure): [shared: Span, own: Span] {
  const alike = phrase.figures.filter((other) => areAlike(other, figure) && !isName(other));
  const gaps = alike
    .map((next, i) => ({ start: alike[i - 1]?.end ?? next.start, end: next.start }))
    .filter((gap) => gap.end - gap.start > (/[a-z]/.test(textOf(text, gap)) ? MAX_GAP : MAX_GAP / 2));
  const borderIn = (gap: Span) => matchesIn(text, gap, CONJUNCTION).at(-1);
  const [before, after] = [
    gaps.findLast(({ end }) => end <= figure.start),
    gaps.find(({ end }) => end > figure.start),
  ];
  const opening = gaps.length > 0 ? borderIn({ start: phrase.start, end: alike[0]?.start ?? 0 }) : undefined;
  const shared = { start: phrase.start, end: opening?.end ?? phrase.start };
  const start = before ? (borderIn(before)?.end ?? before.start) : shared.end;
  return [shared, { start, end: after ? (borderIn(after)?.start ?? after.end) : phrase.end }];
}

/** The subject of a statement's figure. */
export const wantedBy = (place: Place): Subject => subjectOf(place, undefined, WANTED);

/** The terms that stand right by a source's figure. */
export const ownKeys = (subject: Subject): string[] =>
  [...subject.keys()].filter((key) => subject.get(key) === WEIGHT.own);

/** How much of a statement's subject a place's subject has too, from 0 to 1. */
export function fit(wanted: Subject, subject: Subject): number {
  let [found, all] = [0, 0];
  for (const [key, weight] of wanted) {
    all += weight;
    found += weight * (subject.get(key) ?? 0);
  }
  return found / (all || 1);
}

/** The weight of the wanted terms that are tied more closely to `a` than to `b`. Those that both have count for nothing. */
export function leadOf(wanted: Subject, a: Subject, b: Subject): number {
  let lead = 0;
  for (const [key, weight] of wanted) lead += weight * Math.max(0, (a.get(key) ?? 0) - (b.get(key) ?? 0));
  return lead;
}
