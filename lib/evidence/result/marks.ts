import type { Mark } from '../../contract/statement.ts';
import type { ShownAnswer } from './statements.ts';

const MAX_MARKS = 200;
/** One short mark, such as [1-99], can name many sources. */
const MAX_SOURCE_NUMBERS = 1000;

/** The first marks of the answer that is shown, and how many more it has. */
export function listMarks(all: Mark[], answer: ShownAnswer): { marks: Mark[]; omitted: number | undefined } {
  const shown = all.flatMap((mark) => {
    const place = answer.placeOf(mark);
    return place ? { ...place, sources: mark.sources } : [];
  });
  let numbers = 0;
  const marks = shown
    .slice(0, MAX_MARKS)
    .filter(({ sources }) => (numbers += sources.length) <= MAX_SOURCE_NUMBERS);
  return { marks, omitted: shown.length - marks.length || undefined };
}
