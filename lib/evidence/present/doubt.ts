// Which statement a reader should look at first. It is an order, and no grade: a slight rewording can be wrong too.
import type { Statement, Verdict } from '../../contract/statement.ts';
import { NARROWS, MODAL, NEGATION, PROVISO } from '../vocabulary/force.ts';
import { PARTY } from '../vocabulary/parties.ts';

const FIRST: Verdict[] = ['differs', 'not_found', 'reworded', 'linked', 'not_checked'];
const TELLING = [
  /\d|[一二两三四五六七八九十][十百千万日年倍]/,
  MODAL,
  NEGATION,
  PARTY,
  /或|并且|\b(?:and|or)\b/,
];
const WEIGHT = { telling: 6, condition: 6, proviso: 12 };

const lengthOf = (words: string) => words.replace(/[A-Za-z]+ ?/g, 'ab').length;

/** The weight of some added words. */
export const doubtOfAdded = (words: string): number =>
  lengthOf(words) + WEIGHT.telling * TELLING.filter((each) => each.test(words)).length;

/** The weight of some words that were left out. Words skipped inside a phrase are mostly those that were replaced. */
export function doubtOfLeftOut(words: string): number {
  if (PROVISO.test(words)) return WEIGHT.proviso;
  return (words.length > 3 && NARROWS.test(words)) || NEGATION.test(words) ? WEIGHT.condition : 0;
}

export function byDoubt<T extends Pick<Statement, 'verdict' | 'added' | 'left_out'>>(statements: T[]): T[] {
  const doubtOf = ({ added = [], left_out = [] }: T) =>
    Math.max(0, ...added.map(doubtOfAdded)) + Math.max(0, ...left_out.map(doubtOfLeftOut));
  return statements
    .map((statement) => ({ statement, rank: FIRST.indexOf(statement.verdict), doubt: doubtOf(statement) }))
    .sort((a, b) => a.rank - b.rank || b.doubt - a.doubt)
    .map(({ statement }) => statement);
}
