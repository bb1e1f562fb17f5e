import MiniSearch from 'minisearch';
import type { Passage } from './corpus.ts';
import { CLAUSE } from './split.ts';
import { isSingleCharacter, termsOf, weightOf } from './terms.ts';

export interface Match {
  passage: Passage;
  /** Relative to the best match, which scores 1. */
  score: number;
}

export type Search = (question: string, limit: number) => Match[];

const MIN_SCORE = 0.1;
/** How many of the best passages may vouch for a question, whatever its `top_k`. */
const WITNESSES = 5;
const VEHICLE_TERMS = new Set(termsOf('车 驾 vehicle car driver'));

/** Ranks passages by BM25 over their text, title and headings. */
export function createSearch(passages: Passage[]): Search {
  const index = new MiniSearch({
    fields: ['text', 'title', 'place', 'clause'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });
  index.addAll(
    passages.map(({ text, title, context, heading = '' }, id) => ({
      id,
      text,
      title,
      place: `${context} ${heading}`,
      clause: CLAUSE.exec(heading)?.[1],
    })),
  );

  return (question, limit) => {
    const terms = [...new Set(termsOf(question))];
    const results = index.search(question, {
      tokenize: () => terms,
      boostTerm: weightOf,
      // A clause's number asks for that clause, and not for those that refer to it.
      boost: { clause: 10 },
    });
    const best = results[0];
    if (!best || !results.slice(0, WITNESSES).some(({ queryTerms }) => bearsOn(terms, queryTerms))) return [];
    return results.slice(0, limit).flatMap((result) => {
      const passage = passages[Number(result.id)];
      const score = result.score / best.score;
      return passage && score >= MIN_SCORE ? [{ passage, score }] : [];
    });
  };
}

/**
 * Any question shares some term with some law. The fewer words it shares, the more of it they must cover. People
 * ask about vehicles in everyday words that no law uses, so less is asked where both sides speak of them.
 */
function bearsOn(asked: string[], shared: string[]): boolean {
  const words = shared.filter((term) => !isSingleCharacter(term)).length;
  const coverage = shared.length / asked.length;
  if (shared.some((term) => VEHICLE_TERMS.has(term))) return words >= 2 || coverage >= 0.4;
  return words >= 5 || (words >= 2 && coverage >= 0.4) || coverage >= 0.65;
}
