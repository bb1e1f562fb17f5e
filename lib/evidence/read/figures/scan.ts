import { clauses } from './clauses.ts';
import { codeNames } from './code-names.ts';
import { dates } from './dates.ts';
import { documentNumbers } from './documents.ts';
import type { Figure, Reader } from './figure.ts';
import { fractions } from './fractions.ts';
import { impliedFigures } from './implied.ts';
import { money } from './money.ts';
import { numbering } from './numbering.ts';
import { quantities } from './quantities.ts';
import { signs } from './signs.ts';
import { joinedFacts } from './split-numbers.ts';
import { stages } from './stages.ts';
import { standards } from './standards.ts';
import { isAt, matchAt, sticky } from './sticky.ts';
import { times } from './times.ts';
import { tolerances } from './tolerances.ts';

/** The first that reads a figure wins, so the more particular come first. */
const READERS: Reader[] = [
  standards,
  documentNumbers,
  dates,
  clauses,
  codeNames,
  numbering,
  stages,
  tolerances,
  signs,
  money,
  times,
  fractions,
  quantities,
  impliedFigures,
];

const STARTS = READERS.map(({ firsts, words, read }) => ({
  start: sticky(words ? `[${firsts}]|(?<![a-z])(?:${words})` : `[${firsts}]`, 'i'),
  read,
}));
const ANY_START = new RegExp(STARTS.map(({ start }) => start.source).join('|'), 'gi');

/** The figures of a folded text, in order. */
export function* scan(text: string): Generator<Figure> {
  let previous: Figure | undefined;
  let match = matchAt(ANY_START, text, 0);
  while (match) {
    const figure = readFigure(text, match.index, previous);
    figure?.states.push(...joinedFacts(text, match.index));
    if (figure) yield figure;
    previous = figure ?? previous;
    match = matchAt(ANY_START, text, figure?.end ?? match.index + 1);
  }
}

function readFigure(text: string, at: number, previous?: Figure): Figure | undefined {
  for (const { start, read } of STARTS) {
    const figure = isAt(start, text, at) && read(text, at, previous);
    if (figure) return figure;
  }
  return undefined;
}
