import { stem } from '../read/terms.ts';
import type { Token } from './tokens.ts';

// A word or a figure counts as two Han characters. Each run of matches has a price, so a lone character, which is
// mostly a part of another word, is no match. Each token that is stepped over has one too, to keep matches together.
const SCORE = { character: 100, word: 200, run: 110, skipped: 1 };
const NO_MATCH = -1e6;

export interface Alignment {
  score: number;
  /** The tokens that match, on both sides. */
  twins: Token[];
}

/** The best match of a statement's tokens with a provision's, in the order of both (Smith-Waterman). */
export function align(said: Token[], source: Token[]): Alignment {
  const theirs = source.map(likenessOf);
  const width = source.length + 1;
  // For each pair of tokens: the best score up to them, and the best that ends by matching them.
  const best = new Int32Array((said.length + 1) * width);
  const run = new Int32Array(best.length).fill(NO_MATCH);
  const at = (scores: Int32Array, cell: number) => scores[cell] ?? 0;
  let top = 0;
  for (const [i, token] of said.entries()) {
    const key = likenessOf(token);
    const gain = key.length > 1 ? SCORE.word : SCORE.character;
    for (let j = 0, cell = (i + 1) * width + 1; j < source.length; j++, cell++) {
      if (key === theirs[j] || (token.figure && supports(source[j], token)))
        run[cell] = gain + Math.max(at(run, cell - width - 1), at(best, cell - width - 1) - SCORE.run);
      best[cell] = Math.max(at(run, cell), at(best, cell - width), at(best, cell - 1) - SCORE.skipped, 0);
      if (at(run, cell) > at(best, top)) top = cell;
    }
  }

  const twins: Token[] = [];
  for (let cell = top, inRun = false; inRun || at(best, cell) > 0;) {
    const [mine, twin] = [said[Math.floor(cell / width) - 1], source[(cell % width) - 1]];
    if (mine && twin && (inRun || at(run, cell) === at(best, cell))) {
      twins.push(mine, twin);
      cell -= width + 1;
      inRun = at(run, cell) >= at(best, cell) - SCORE.run;
    } else cell -= at(best, cell) === at(best, cell - width) ? width : 1;
  }
  return { score: at(best, top), twins };
}

const likenessOf = ({ key, figure }: Token): string =>
  figure || key.length < 4 ? key : stem(key.toLowerCase());

/** The 35 of a table is the 35 mg/km of a statement. */
function supports(source: Token | undefined, { figure }: Token): boolean {
  const states = source?.figure?.states;
  return states !== undefined && (figure?.needs ?? []).some(([fact = '']) => states.includes(fact));
}
