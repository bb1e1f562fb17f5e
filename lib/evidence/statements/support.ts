import type { Fact, Figure } from '../figures/figure.ts';
import { fold } from '../plain/fold.ts';
import { likelyPhrases } from '../figures/likely-phrases.ts';
import { scan } from '../figures/scan.ts';
import { namedUnits } from '../figures/units.ts';

// Far more than any real reply holds. They keep a hostile one from stalling every other caller.
export const MAX_FIGURES = 30_000;
export const MAX_CHARS = 1_000_000;

const MAX_SHORTCUTS = 24;
const MAX_LABEL_CHARS = 500;

export interface Claim {
  /** As it stands in the answer. */
  spelling: string;
  needs: Figure['needs'];
}

export interface Search {
  missing: Claim[];
  /** False if the texts were too long to read to the end. */
  complete: boolean;
}

/** The claims that the texts and their labels do not support. Reads no further than it must. */
export function findMissing(claims: Claim[], texts: string[], labels: Iterable<string> = []): Search {
  if (claims.length === 0) return { missing: [], complete: true };
  const { missing, learn, knows } = tally(claims);
  const unfinished = () => ({ missing: [...missing], complete: false });
  const searchable = texts.filter((text) => text.length <= MAX_CHARS);

  // Most figures are found where their spelling or their number stands, and then the rest need not be read.
  for (const claim of claims.slice(0, MAX_SHORTCUTS)) {
    if (!missing.has(claim)) continue;
    for (const phrase of likelyPhrases(claim.spelling, searchable)) {
      for (const { states } of scan(fold(phrase))) states.forEach(learn);
      if (!missing.has(claim)) break;
    }
  }

  // A title is no table: the 3 of "附则 3" measures nothing.
  for (const label of missing.size > 0 ? labels : []) {
    for (const { states } of scan(fold(label.slice(0, MAX_LABEL_CHARS)))) {
      states.filter((fact) => !fact.startsWith('lone ')).forEach(learn);
    }
  }

  let allowance = MAX_FIGURES;
  let room = MAX_CHARS;
  const folded: string[] = [];
  for (const text of texts) {
    if (missing.size === 0) break;
    const read = fold(text.slice(0, room));
    folded.push(read);
    for (const { states } of scan(read)) {
      states.forEach(learn);
      if (missing.size === 0) return { missing: [], complete: true };
      if (--allowance < 0) return unfinished();
    }
    room -= text.length;
    if (room < 0) return unfinished();
  }

  // Finding every unit is a second pass, so it is made only for a number that was found without one.
  const lacksOnlyUnit = (need: Fact[]) => need.every((fact) => fact.startsWith('unit ') || knows(fact));
  if ([...missing].some(({ needs }) => needs.some(lacksOnlyUnit))) {
    for (const fact of namedUnits(folded.join('\n'))) {
      learn(fact);
      if (--allowance < 0) return unfinished();
    }
  }
  return { missing: [...missing], complete: true };
}

/** Strikes claims off `missing` as the facts that they need are learned. */
function tally(claims: Claim[]) {
  const missing = new Set(claims);
  const waiting = new Map<Fact, Claim[]>();
  for (const claim of claims) {
    for (const need of claim.needs) {
      for (const fact of need) if (!waiting.get(fact)?.push(claim)) waiting.set(fact, [claim]);
    }
  }
  const knows = (fact: Fact) => !waiting.has(fact);
  const learn = (fact: Fact) => {
    const interested = waiting.get(fact);
    if (!interested) return;
    waiting.delete(fact);
    for (const claim of interested) if (claim.needs.some((need) => need.every(knows))) missing.delete(claim);
  };
  return { missing, learn, knows };
}
