// The provisions that share most with a statement.
import { isValue } from '../read/figures/figure.ts';
import { inheritedTerms, type Sentence } from '../read/sentence.ts';
import type { Library } from '../read/sources.ts';
import { startingIn } from '../read/spans.ts';
import type { Statement } from '../read/statements.ts';
import { keysOf, type Term } from '../read/terms.ts';
import { type Concordance, factsFor, placesOf, weightOf } from './concordance.ts';

export interface Search {
  statement: Statement;
  terms: Term[];
  library: Library;
  concordance: Concordance;
}

export interface Near {
  provision: Sentence;
  score: number;
}

const MAX_NEAR = 8;
const MAX_FOLLOWERS = 30;
// The rarest terms, which say most, are looked up first.
const MAX_LOOKUPS = 600;
// Both are shares of the closest provision's score.
const LEAST_NEAR_SCORE = 0.12;
const LEAST_SECOND_GAIN = 0.1;
/** What a term counts if only the provision's headings have it, or only the statement's. A title says little itself. */
const WEIGHT = { inherited: 0.8, context: 0.4, title: 0.5 };

/** Closest first, among those that `isMeant` lets in. */
export function nearest(search: Search, isMeant: (provision: Sentence) => boolean): Near[] {
  const { statement, terms, library, concordance } = search;
  const keys = [...keysOf(terms)];
  const context = [...keysOf(inheritedTerms(statement))].filter((key) => !keys.includes(key));
  // The 35 of a table's cell is the 35 mg/km of a statement.
  const figures = terms.flatMap(({ key, figure }) =>
    figure ? { key, figure, facts: factsFor(figure, library) } : [],
  );
  const places = figures.flatMap(({ figure }) =>
    placesOf(figure, concordance, library).map(({ sentence }) => sentence),
  );
  const weights = [
    ...keys.map((key) => [key, weightOf(concordance, key)] as const),
    ...context.map((key) => [key, WEIGHT.context * weightOf(concordance, key)] as const),
  ];
  const ranked = [...new Set([...candidates(search, isMeant), ...places])]
    .filter(isMeant)
    .map((provision) => {
      const { own, inherited } = keySets(provision);
      const values = figures.filter(({ facts }) => facts.some((fact) => own.has(fact))).map(({ key }) => key);
      const shareOf = (key: string) =>
        own.has(key) || values.includes(key) ? 1 : inherited.has(key) ? WEIGHT.inherited : 0;
      const score = weights.reduce((sum, [key, weight]) => sum + weight * shareOf(key), 0);
      return {
        provision,
        score: provision.kind === 'heading' || provision.kind === 'header' ? WEIGHT.title * score : score,
      };
    })
    .sort((a, b) => b.score - a.score || a.provision.terms.length - b.provision.terms.length);
  const least = LEAST_NEAR_SCORE * (ranked[0]?.score ?? 0);
  return ranked.filter(({ score }) => score >= least).slice(0, MAX_NEAR);
}

/** The closest provision, and a second if that adds much. */
export function chosen([first, ...others]: Near[], { terms, concordance }: Search): Sentence[] {
  if (!first) return [];
  const left = [...keysOf(terms)].filter((key) => !keySets(first.provision).own.has(key));
  const [second] = others
    .filter(({ provision: { kind } }) => kind !== 'heading' && kind !== 'header')
    .map(({ provision }) => {
      const isContext = first.provision.governors.includes(provision);
      const gained = left.filter(
        (key) =>
          keySets(provision).own.has(key) && (isContext || !keySets(first.provision).inherited.has(key)),
      );
      return { provision, gain: gained.reduce((sum, key) => sum + weightOf(concordance, key), 0) };
    })
    .filter(({ gain }) => gain >= LEAST_SECOND_GAIN * first.score)
    .sort((a, b) => b.gain - a.gain);
  return second ? [first.provision, second.provision] : [first.provision];
}

/** Those that hold its terms, and those that stand under a heading which does. */
function candidates(
  { terms, library, concordance }: Search,
  isMeant: (provision: Sentence) => boolean,
): Sentence[] {
  const holding = (key: string) => concordance.byKey.get(key) ?? [];
  const scores = new Map<Sentence, number>();
  let lookups = MAX_LOOKUPS;
  for (const key of [...keysOf(terms)].sort((a, b) => holding(a).length - holding(b).length)) {
    const provisions = holding(key).slice(0, Math.max(0, lookups));
    lookups -= provisions.length;
    const weight = weightOf(concordance, key);
    for (const each of provisions) scores.set(each, (scores.get(each) ?? 0) + weight);
  }
  const best = [...scores.keys()]
    .filter(isMeant)
    .sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0))
    .slice(0, 2 * MAX_NEAR);
  const followers = best
    .filter(({ kind }) => kind !== 'prose' && kind !== 'row')
    .flatMap(({ source, end }) =>
      startingIn(
        { start: end, end: end + 40 * MAX_FOLLOWERS },
        library.sources[source - 1]?.provisions ?? [],
      ).slice(0, MAX_FOLLOWERS),
    );
  return [...best, ...followers];
}

// A provision is compared with many statements.
const known = new WeakMap<Sentence, Record<'own' | 'inherited', Set<string>>>();

function keySets(provision: Sentence): Record<'own' | 'inherited', Set<string>> {
  const sets = known.get(provision) ?? {
    own: new Set([
      ...keysOf(provision.terms),
      ...provision.figures.filter(isValue).flatMap(({ states }) => states),
    ]),
    inherited: keysOf(inheritedTerms(provision)),
  };
  known.set(provision, sets);
  return sets;
}
