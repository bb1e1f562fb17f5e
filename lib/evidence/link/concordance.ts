// Where the answer's terms and figures stand in the sources.
import type { Fact, Figure } from '../read/figures/figure.ts';
import type { Place, Sentence } from '../read/sentence.ts';
import type { Library } from '../read/sources.ts';
import { isChinese, keysOf, type Term, wordCount } from '../read/terms.ts';

export interface Concordance {
  byKey: Map<string, Sentence[]>;
  byFact: Map<Fact, Place[]>;
  count: number;
  /** The terms of each source, and those of any heading, lead-in or table. */
  held: Set<string>[];
  headed: Set<string>;
  /** For each source, whether it is written in that language, wholly or in good part. */
  languages: { chinese: boolean; other: boolean }[];
}

const MAX_PLACES = 12;
const LEAST_SHARE_OF_A_LANGUAGE = 0.15;

export function concordanceOf({ sources }: Library, statements: Sentence[]): Concordance {
  const byKey = new Map(
    statements.flatMap(({ terms }) => terms.map(({ key }): [string, Sentence[]] => [key, []])),
  );
  const needs = statements.flatMap(({ figures }) => figures.flatMap((figure) => figure.needs));
  const byFact = new Map(needs.map(([fact = '']): [Fact, Place[]] => [fact, []]));
  const provisions = sources.flatMap((source) => source.provisions);
  for (const sentence of provisions) {
    for (const { key } of sentence.terms) {
      const found = byKey.get(key);
      if (found?.at(-1) !== sentence) found?.push(sentence);
    }
    for (const figure of sentence.figures) {
      for (const fact of new Set(figure.states)) byFact.get(fact)?.push({ sentence, figure });
    }
  }
  const languages = sources.map((source) => {
    const share = shareOfChinese(source.provisions.flatMap(({ terms }) => terms));
    return { chinese: share > LEAST_SHARE_OF_A_LANGUAGE, other: share < 1 - LEAST_SHARE_OF_A_LANGUAGE };
  });
  const held = sources.map((source) => keysOf(source.provisions.flatMap(({ terms }) => terms)));
  const heads = new Set(
    provisions.flatMap((each) => (each.kind === 'prose' ? each.governors : [each, ...each.governors])),
  );
  const headed = keysOf([...heads].flatMap(({ terms }) => terms));
  return { byKey, byFact, held, headed, count: provisions.length, languages };
}

export const shareOfChinese = (terms: Term[]): number =>
  wordCount(terms.filter(isChinese)) / (wordCount(terms) || 1);

/** A rare term weighs more. */
export function weightOf({ byKey, count }: Concordance, key: string): number {
  return Math.log(2 + count / (byKey.get(key)?.length || 1));
}

/** The first facts by which a source's figure can be this one. */
export function factsFor({ needs }: Figure, { facts }: Library): Fact[] {
  return needs.flatMap((need) => (need.every((fact) => facts.has(fact)) ? (need[0] ?? []) : []));
}

/** Some places that have a figure's value. Those that matter most are found by their words. */
export function placesOf(figure: Figure, { byFact }: Concordance, library: Library): Place[] {
  return factsFor(figure, library).flatMap((fact) => byFact.get(fact)?.slice(0, MAX_PLACES) ?? []);
}
