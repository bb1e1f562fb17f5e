// For one value in a statement: where the sources have it, and what they have in its place.
import type { Figure } from '../figures/figure.ts';
import { boundOf, type Side } from './bounds.ts';
import type { Concordance } from './concordance.ts';
import { type Context, fit, wantedBy } from './context.ts';
import { areAlike, isValue } from './kinds.ts';
import type { Linked } from './link.ts';
import type { Place } from './sentence.ts';

export interface Candidate extends Place {
  context: Context;
  /** How much of the context of the statement's figure it shares, from 0 to 1. */
  fit: number;
  side?: Side;
}

export interface Value {
  figure: Figure;
  context: Context;
  side?: Side;
  /** The places that have this value, in any source, best fit first. */
  same: Candidate[];
  /** The other values of its kind in the sentences near the statement, best fit first. */
  rivals: Candidate[];
}

const MAX_VALUES = 12;
const MAX_RIVALS = 24;

export function valuesOf({ statement, near }: Linked, { placesOf, read }: Concordance): Value[] {
  const sentences = [...new Set(near.flatMap((sentence) => [sentence, sentence.leadIn ?? sentence]))];
  const nearby = sentences.flatMap((sentence) => sentence.figures.map((figure) => ({ sentence, figure })));
  return statement.claimed
    .filter(isValue)
    .slice(0, MAX_VALUES)
    .flatMap((figure) => {
      const same = placesOf(figure);
      if (!same) return [];
      const context = wantedBy({ sentence: statement, figure });
      const side = boundOf({ sentence: statement, figure })?.side;
      const ranked = (places: Place[]) =>
        places
          .map((place) => {
            const theirs = read(place);
            return { ...place, ...theirs, fit: fit(context, theirs.context) };
          })
          .sort((a, b) => b.fit - a.fit || Number(b.side === side) - Number(a.side === side));
      const own = new Set(same.map((place) => place.figure));
      // The 40公里 of 时速不超过40公里 is a speed, as the source's spelling of it shows.
      const spellings = [{ sentence: statement, figure }, ...same.slice(0, 1).filter(isSpeed)];
      const rivals = nearby.filter(
        (place) => !own.has(place.figure) && spellings.some((each) => isRival(place, each)),
      );
      return { figure, context, side, same: ranked(same), rivals: ranked(rivals.slice(0, MAX_RIVALS)) };
    });
}

const isSpeed = ({ figure }: Place) => figure.kind === 'metre/second';

function isRival({ sentence: { row, text }, figure }: Place, { sentence, figure: claimed }: Place): boolean {
  if (figure.needs.length === 0 || row?.isHeader) return false;
  // 3家 and 5辆 count different things.
  if (figure.kind === 'count' && text[figure.end - 1] !== sentence.text[claimed.end - 1]) return false;
  // A table keeps its units in its headings. In prose, two numbers without a unit have nothing in common.
  return figure.kind === 'number' ? row !== undefined && claimed.kind !== 'date' : areAlike(figure, claimed);
}
