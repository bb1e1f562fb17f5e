import type { Cited } from '../../link/cited.ts';
import { isByNumber } from '../../link/index.ts';
import { isSupported } from '../../read/figures/figure.ts';
import type { Span } from '../../read/plain/plain.ts';
import { startsIn } from '../../read/spans.ts';
import { LEADS_IN } from '../../vocabulary/roles.ts';
import { firstOf, type Rule, shown } from '../rule.ts';

/** A figure, or a clause, is in another source than the one that its mark names. This holds in any language. */
export const mark: Rule = ({ statement, cited, values }, { library, asked }) => {
  const own = cited.filter(({ name }) => startsIn(statement, name));
  const clauses = statement.claimed.flatMap((figure) => {
    const { sources: [source] = [], clauses: [clause] = [] } =
      own.find(({ name }) => startsIn(name, figure)) ?? {};
    const sentence =
      figure.kind === 'clause' && source
        ? library.sources[source - 1]?.provisions.find(({ opens }) => opens === clause)
        : undefined;
    return sentence ? { figure, same: [{ sentence, figure: undefined }] } : [];
  });
  return firstOf([...values, ...clauses], ({ figure, same: [place] }) => {
    const covering = marksCovering(own.filter(isByNumber), figure, statement.text);
    const named = [...new Set(covering.flatMap(({ sources = [] }) => sources))];
    const stated = named
      .flatMap((n) => library.sources[n - 1] ?? [])
      .flatMap(({ figures, titleFacts, labelFacts }) => [
        ...figures.flatMap(({ states }) => states),
        ...titleFacts,
        ...labelFacts,
      ]);
    // The user's own figure, or one behind a mark that points nowhere, is given to no source.
    if (
      !place ||
      named.length === 0 ||
      covering.some(({ sources }) => !sources) ||
      isSupported(figure, asked)
    )
      return undefined;
    if (figure.needs.some(([fact = '']) => stated.includes(fact))) return undefined;
    return {
      problem: 'mark',
      message: `${shown(statement, figure)} is in source ${place.sentence.source}, not in source ${named.slice(0, 5).join(' or ')}.`,
      conflict: figure,
      against: { sentence: place.sentence, conflict: place.figure },
    };
  });
};

/** The marks that cover some words: the next run of them, or else the last one before, as in "According to [1], …". */
function marksCovering(marks: Cited[], words: Span, text: string): Cited[] {
  const runs: Cited[][] = [];
  for (const [i, each] of marks.entries()) {
    if (i > 0 && /^[\s,，、和及]*$|^ and $/.test(text.slice(marks[i - 1]?.end, each.start)))
      runs.at(-1)?.push(each);
    else runs.push([each]);
  }
  const next = runs.findIndex(([first]) => first && first.start >= words.end);
  if (next < 0) return runs.at(-1) ?? [];
  // A mark that leads in covers what follows it.
  const earlier = runs[next - 1] ?? [];
  const start = earlier[0]?.start ?? 0;
  return [
    ...(LEADS_IN.test(text.slice(Math.max(0, start - 20), start)) ? earlier : []),
    ...(runs[next] ?? []),
  ];
}
