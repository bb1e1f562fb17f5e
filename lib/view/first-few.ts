import type { DisplayStatement } from '../contract/display.ts';
import { overlap } from './places.ts';
import type { Scene } from './scene.ts';

const FEW = 3;

/** Indexes of the statements that stand above the text: every one that differs, and the most doubtful few. */
export function firstFew({ kind, display: { statements, doubtful, marks, flags } }: Scene): number[] {
  // A draft's own deadline or budget cites no source, and needs none.
  const isOwnFact = ({ verdict, place }: DisplayStatement): boolean =>
    kind === 'draft' &&
    verdict === 'not_found' &&
    !flags.some((flag) => overlap(place, flag.place)) &&
    !marks.some(({ start, end }) => overlap(place, [start, end]));
  const differing = statements.flatMap(({ verdict }, index) => (verdict === 'differs' ? index : []));
  return (doubtful ?? differing)
    .filter((index) => statements[index] && !isOwnFact(statements[index]))
    .filter((index, rank) => rank < FEW || differing.includes(index));
}
