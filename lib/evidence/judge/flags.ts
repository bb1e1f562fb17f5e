import type { Linking } from '../link/index.ts';
import { type Figure, isSupported } from '../read/figures/figure.ts';
import { MAX_CHARS, MAX_FIGURES, upTo } from '../read/limits.ts';
import { findMarks } from '../read/marks.ts';
import { textOf } from '../read/spans.ts';
import type { Flag } from './findings.ts';

/** What was not checked. No limit is silent. */
export function limitFlags({ answer, library, linked }: Linking): Flag[] {
  const claimed = [...answer.statements.flatMap((each) => each.claimed), ...answer.laterFigures];
  if (library.read === 'no text')
    return library.sources.length + claimed.length > 0 ? [{ code: 'no_text' }] : [];
  const isInDoubt =
    library.read === 'in part' && claimed.some((figure) => !isSupported(figure, library.facts));
  const isSkipped = answer.read !== 'statements' || linked.some(({ state }) => state === 'skipped');
  return [
    ...(answer.read === 'in part' || isInDoubt ? [{ code: 'figures_not_read' as const }] : []),
    ...(isSkipped ? [{ code: 'statements_not_read' as const }] : []),
  ];
}

export function figureFlags(unsupported: Figure[], { asked }: Linking): Flag[] {
  return unsupported.map((figure) => ({
    code: isSupported(figure, asked) ? 'figure_from_question' : 'unsupported_figure',
    key: figure.needs.slice(0, 2).join(),
    place: { start: figure.start, end: figure.end },
  }));
}

/** The marks that point at no source. */
export function markFlags({ marks, answer, library: { sources } }: Linking): Flag[] {
  const dangling = marks.filter(
    ({ mark, sources: found }) =>
      found?.length === 0 || mark?.ranges.some(([first, last]) => first < 1 || last > sources.length),
  );
  if (dangling.length === 0) return [];
  // A passage may have footnote marks of its own, which a quotation brings along.
  const passages = sources.map(({ passage }) => passage.text).join('\n');
  const quoted = new Set(
    upTo(MAX_FIGURES, findMarks(passages.slice(0, MAX_CHARS))).items.map(({ ranges }) => ranges.join(' ')),
  );
  return dangling.flatMap(({ mark, name }) => {
    const key = mark?.ranges.join(' ');
    return key && quoted.has(key)
      ? []
      : { code: 'dangling_citation', key: key || textOf(answer.plain.text, name), place: name };
  });
}
