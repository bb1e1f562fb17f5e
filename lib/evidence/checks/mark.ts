import { citedBy, marksCovering } from '../statements/citing.ts';
import type { Value } from '../statements/values.ts';
import { type Check, firstOf, shown } from './check.ts';

/** The figure is in another source than the one cited. */
export const checkMark: Check = ({ statement, values }, { answer, library }) =>
  firstOf(values, ({ figure, same }: Value) => {
    const marks = marksCovering(statement, figure);
    const cited = citedBy(marks, library.passages.length);
    const [elsewhere] = same;
    // The user's own figure, or one behind a mark that points nowhere, is given to no source.
    if (!elsewhere || cited.length === 0 || marks.some(({ ranges }) => ranges.length === 0)) return undefined;
    if (answer.isAsked(figure) || same.some(({ sentence }) => cited.includes(sentence.source)))
      return undefined;
    const labelled = cited.flatMap((n) => library.passages[n - 1]?.labelFigures() ?? []);
    if (labelled.some(({ states }) => figure.needs.some(([fact = '']) => states.includes(fact))))
      return undefined;
    return {
      problem: 'mark',
      message: `${shown(statement, figure)} is in source ${elsewhere.sentence.source}, not in source ${cited.slice(0, 5).join(' or ')}.`,
      conflict: figure,
      against: { sentence: elsewhere.sentence, conflict: elsewhere.figure },
    };
  });
