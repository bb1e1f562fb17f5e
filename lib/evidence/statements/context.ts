// What a figure is about: the words round it, each weighed by how closely it is tied to the figure.
import type { Figure } from '../figures/figure.ts';
import type { Span } from '../plain/plain.ts';
import { areAlike, isName } from './kinds.ts';
import { type Phrase, phraseOf, type Place } from './sentence.ts';
import { matchesIn, startingIn, textOf } from './spans.ts';
import type { Term } from './terms.ts';

/** From a term's key to its weight, from 0 to 1. */
export type Context = Map<string, number>;

const WEIGHT = { own: 1, before: 0.7, subject: 0.5, list: 0.5, after: 0.5, sentence: 0.2 };
const MAX_ITEMS = 30;
// Figures this near make one value: 5万元以上20万元, 100 km/h (62.2 mph).
const MAX_GAP = 8;
const CONJUNCTION = /[、和或并且]|\b(?:and|or|while|but)\b/g;

export function contextOf({ sentence, figure }: Place): Context {
  const context: Context = new Map();
  const add = (terms: Term[], weight: number) => {
    for (const term of terms) {
      // A wrong fine would be vouched for by its own wrong other end, and a clause's number says nothing of its subject.
      if (term.figure && (areAlike(term.figure, figure) || term.figure.kind === 'clause')) continue;
      if (weight > (context.get(term.key) ?? 0)) context.set(term.key, weight);
    }
  };
  const { text, phrases, leadIn, items, row } = sentence;
  const own = phraseOf(sentence, figure);
  add(sentence.terms, WEIGHT.sentence);
  add(leadIn?.terms ?? [], WEIGHT.list);
  for (const item of items.slice(0, MAX_ITEMS)) add(item.terms, WEIGHT.list);
  if (!own) return context;
  add(startingIn(ownWords(text, own, figure), own.terms), WEIGHT.own);

  const hasRival = ({ figures }: Phrase) =>
    figures.some((other) => areAlike(other, figure) && other.needs.length > 0);
  if (row) {
    const labels = [...(own.headings ?? []), ...row.spanning, ...phrases.filter((cell) => !hasRival(cell))];
    for (const { terms } of labels) add(terms, WEIGHT.own);
    return context;
  }
  const endsRule = (phrase: Phrase) => /[；;]$/.test(textOf(text, phrase));
  const at = phrases.indexOf(own);
  const from = phrases.findLastIndex((phrase, i) => i < at && (endsRule(phrase) || hasRival(phrase))) + 1;
  const to = phrases.findIndex(
    (phrase, i) => i > at && (hasRival(phrase) || endsRule(phrases[i - 1] ?? own)),
  );
  for (const { terms } of phrases.slice(from, at)) add(terms, WEIGHT.before);
  for (const { terms } of phrases.slice(at + 1, to < 0 ? undefined : to)) add(terms, WEIGHT.after);
  if (!phrases.slice(0, at).some(hasRival)) add(phrases[0]?.terms ?? [], WEIGHT.subject);
  return context;
}

/** The part of a phrase that is about one of its figures: "report in 5 days" of "report in 5 days and file in 10". */
function ownWords(text: string, phrase: Phrase, figure: Figure): Span {
  const alike = phrase.figures.filter((other) => areAlike(other, figure) && !isName(other));
  const words = { start: phrase.start, end: phrase.end };
  for (const [i, next] of alike.entries()) {
    const gap = { start: alike[i - 1]?.end ?? next.start, end: next.start };
    if (gap.end - gap.start <= (/[a-z]/.test(textOf(text, gap)) ? MAX_GAP : MAX_GAP / 2)) continue;
    const border = matchesIn(text, gap, CONJUNCTION).at(-1);
    if (next.start <= figure.start) words.start = border?.end ?? gap.start;
    else words.end = Math.min(words.end, border?.start ?? gap.end);
  }
  return words;
}

/** The context of a statement's figure, without the words that belong to its other figures. */
export function wantedBy(place: Place): Context {
  return new Map([...contextOf(place)].filter(([, weight]) => weight > WEIGHT.sentence));
}

/** How much of a statement's context a place's context has too, from 0 to 1. */
export function fit(wanted: Context, context: Context): number {
  let [found, all] = [0, 0];
  for (const [key, weight] of wanted) {
    all += weight;
    found += weight * (context.get(key) ?? 0);
  }
  return found / (all || 1);
}

/** The weight of the wanted terms that are tied more closely to `a` than to `b`. Those that both have count for nothing. */
export function leadOf(wanted: Context, a: Context, b: Context): number {
  let lead = 0;
  for (const [key, weight] of wanted) lead += weight * Math.max(0, (a.get(key) ?? 0) - (b.get(key) ?? 0));
  return lead;
}
