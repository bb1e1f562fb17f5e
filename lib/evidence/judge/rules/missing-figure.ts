import { isSupported } from '../../read/figures/figure.ts';
import { type Rule, saysInstead, shown } from '../rule.ts';
import { isCounterpart, LEAST_FIT } from '../values.ts';

/** No source has the figure. The question's own figure is only warned of. */
export const missingFigure: Rule = (compared, { asked }) => {
  const { statement, missing, values, sources } = compared;
  const figure = missing.find((each) => !isSupported(each, asked));
  if (!figure) return undefined;
  const objection = {
    problem: 'figure' as const,
    message: `${shown(statement, figure)} was not found in the sources.`,
    conflict: figure,
  };
  const value = values.find((each) => each.figure === figure);
  if (!value) return objection;
  // A value that the statement has too was not mistaken for this one.
  const rivals = value.rivals.filter(
    (rival) => !values.some(({ same }) => same.some((place) => place.figure === rival.figure)),
  );
  const [best] = rivals;
  const rival =
    rivals.find((each) => each.fit === best?.fit && sources.includes(each.sentence.source)) ?? best;
  if (!rival || rival.fit < LEAST_FIT) return objection;
  return isCounterpart(rival, { ...value, rivals }, compared)
    ? saysInstead('figure', statement, figure, rival.sentence, rival.figure)
    : { ...objection, against: { sentence: rival.sentence } };
};
