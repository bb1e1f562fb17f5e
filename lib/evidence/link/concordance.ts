// Where the answer's terms and figures stand in the sources.
import type { Fact, Figure } from '../read/figures/figure.ts';
import type { Place, Sentence } from '../read/sentence.ts';
import type { Library } from '../read/sources.ts';
import { isChinese, type Term, wordCount } from '../read/terms.ts';

export interface Concordance {
  byKey: Map<string, Sentence[]>;
  byFact: Map<Fact, Place[]>;
  count: number;
  /** For each source, whether it is written in that language, wholly or in good part. */
  languages: { chinese: boolean; other: boolean }[];
}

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
  return { byKey, byFact, count: provisions.length, languages };
}

export const shareOfChinese = (terms: Term[]): number =>
  wordCount(terms.filter(isChinese)) / (wordCount(terms) || 1);

/** A rare term weighs more. */
export function weightOf({ byKey, count }: Concordance, key: string): number {
  return Math.log(2 + count / (byKey.get(key)?.length || 1));
}

/** The places that have a figure's value. */
export function placesOf({ needs }: Figure, { byFact }: Concordance, { facts }: Library): Place[] {
  return needs.flatMap((need) =>
    need.every((fact) => facts.has(fact)) ? (byFact.get(need[0] ?? '') ?? []) : [],
  );
}
