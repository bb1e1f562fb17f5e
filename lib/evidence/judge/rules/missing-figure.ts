import { isSupported } from '../../read/figures/figure.ts';
import { isExample } from '../own-figures.ts';
import { type Rule, saysInstead, shown } from '../rule.ts';
import { isCounterpart, LEAST_FIT } from '../values.ts';

/** No source has the figure. The question's own figure is only warned of. */
export const missingFigure: Rule = (compared, linking) => {
  const { statement, missing, values, sources, near } = compared;
  const figure = missing.find((each) => !isSupported(each, linking.asked));
  // We cannot follow every formula, so an example with several figures of its own is only warned of.
  if (!figure || (isExample(statement) && missing.length > 1)) return undefined;
  const objection = {
    problem: 'figure' as const,
    message: `${shown(statement, figure)} was not found in the sources.`,
    conflict: figure,
  };
  const value = values.find((each) => each.figure === figure);
  if (!value) return objection;
  // A value that the statement has too was not mistaken for this one.
  const others = values.flatMap(({ same }) => same);
  const free = value.rivals.filter((rival) => !others.some((place) => place.figure === rival.figure));
  // Where the closest provision has the statement's other values, it has this one's counterpart too.
  const beside = free.filter(
    ({ sentence }) => sentence === near[0] && others.some((place) => place.sentence === sentence),
  );
  const rivals = beside.length > 0 ? beside : free;
  const [best] = rivals;
  const rival =
    rivals.find((each) => each.fit === best?.fit && sources.includes(each.sentence.source)) ?? best;
  if (!rival || rival.fit < LEAST_FIT) return objection;
  return isCounterpart(rival, { ...value, rivals }, linking)
    ? saysInstead('figure', statement, figure, rival.sentence, rival.figure)
    : { ...objection, against: { sentence: rival.sentence } };
};
