import { type Cited, citedIn } from '../../link/cited.ts';
import { placesOf } from '../../link/concordance.ts';
import { isByNumber } from '../../link/index.ts';
import { isSupported } from '../../read/figures/figure.ts';
import type { Span } from '../../read/plain/plain.ts';
import { LEADS_IN } from '../../vocabulary/roles.ts';
import { firstOf, type Rule, shown } from '../rule.ts';

/** A figure, or a clause, is in another source than the one that its mark names. This holds in any language. */
export const mark: Rule = ({ statement, cited, values }, { library, concordance, asked }) => {
  const own = citedIn(statement, cited);
  const clauses = statement.claimed
    .filter(({ kind }) => kind === 'clause')
    .map((figure) => ({
      figure,
      same: placesOf(figure, concordance, library).filter(
        ({ sentence }) =>
          sentence.opens &&
          sentence.start === sentence.figures[0]?.start &&
          sentence.figures[0].states[0] === figure.states[0],
      ),
    }));
  return firstOf([...values, ...clauses], ({ figure, same: [place] }) => {
    const covering = marksCovering(own.filter(isByNumber), figure, statement.text);
    const named = [...new Set(covering.flatMap(({ sources = [] }) => sources))];
    // The user's own figure, or one behind a mark that points nowhere, is given to no source.
    if (
      !place ||
      named.length === 0 ||
      covering.some(({ sources }) => !sources) ||
      isSupported(figure, asked)
    )
      return undefined;
    if (figure.needs.some(([fact = '']) => named.some((n) => library.sources[n - 1]?.facts.has(fact))))
      return undefined;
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
