// The warnings on an answer as a whole: figures that no source has, and marks that point at no source.
import type { Warning } from '../../contract/warning.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import type { Figure } from '../figures/figure.ts';
import type { Span } from '../plain/plain.ts';
import { type Answer, firstMarks } from '../statements/answer.ts';
import { isSupported, type Library } from '../statements/library.ts';
import { MAX_CHARS } from '../statements/limits.ts';
import type { Mark } from '../statements/marks.ts';
import { textOf } from '../statements/spans.ts';
import type { Checked, PlacedWarning } from './checked.ts';

const MAX_WARNINGS = 12;
const MAX_FIGURE_CHARS = 48;
const MAX_PLACES = 50;

export function warningsOn(answer: Answer, library: Library): Pick<Checked, 'warnings' | 'flagged'> {
  const flagged = [...figureWarnings(answer, library), ...markWarnings(answer, library)];
  return { warnings: bounded(flagged), flagged };
}

function figureWarnings(answer: Answer, { passages, complete, hasText, knows }: Library): PlacedWarning[] {
  if (!hasText) {
    if (passages.length === 0 && answer.claimed.length === 0) return [];
    return [notChecked('The sources carry no text, so the figures in the answer were not checked.')];
  }
  const missing = answer.claimed.filter((figure) => !isSupported(figure, knows));
  if (missing.length > 0 && !complete)
    return [notChecked('The sources are too long, so the figures in the answer were not checked.')];

  const sameValue = ({ needs }: Figure) => needs.slice(0, 2).join();
  const warnings = groups(missing, sameValue).map((figures): PlacedWarning => {
    const { figure, places } = located(answer, figures);
    return answer.isAsked(figures[0])
      ? {
          code: 'figure_from_question',
          figure,
          message: `"${figure}" is in the question, but was not found in the sources.`,
          places,
        }
      : { code: 'unsupported_figure', figure, message: `"${figure}" was not found in the sources.`, places };
  });
  if (answer.allFiguresRead) return warnings;
  return [notChecked('The answer is too long, so its later figures were not checked.'), ...warnings];
}

function markWarnings(answer: Answer, { passages }: Library): PlacedWarning[] {
  const dangling = answer.marks.filter(({ ranges }) =>
    ranges.some(([first, last]) => first < 1 || last > passages.length),
  );
  if (dangling.length === 0) return [];
  // A passage may have footnote marks of its own, which a quotation brings along.
  const target = ({ ranges }: Mark) => ranges.join(' ');
  let room = MAX_CHARS;
  const read = passages.filter(({ plain }) => (room -= plain.text.length) >= 0);
  const quoted = new Set(read.flatMap(({ plain }) => firstMarks(plain).map(target)));
  return groups(dangling, target)
    .filter(([mark]) => !quoted.has(target(mark)))
    .map((marks) => {
      const { figure, places } = located(answer, marks);
      return {
        code: 'dangling_citation',
        figure,
        message: `${figure} cites a number that no source has.`,
        places,
      };
    });
}

function groups<T>(items: T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const byKey = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!byKey.get(key)?.push(item)) byKey.set(key, [item]);
  }
  return [...byKey.values()];
}

function located({ plain }: Answer, spans: [Span, ...Span[]]): { figure: string; places: Span[] } {
  return {
    figure: shorten(oneLine(textOf(plain.text, spans[0]).replace(/[*`]/g, '')), MAX_FIGURE_CHARS),
    places: spans.slice(0, MAX_PLACES).map((span) => plain.rawSpan(span)),
  };
}

function notChecked(message: string): Warning {
  return { code: 'figures_not_checked', message };
}

/** Keeps the first of every code, so that a flood of one kind cannot hide another. */
function bounded(warnings: PlacedWarning[]): PlacedWarning[] {
  if (warnings.length <= MAX_WARNINGS) return warnings;
  const kept = new Set(new Map(warnings.toReversed().map((warning) => [warning.code, warning])).values());
  for (const warning of warnings) if (kept.size < MAX_WARNINGS) kept.add(warning);
  const more = ` ${warnings.length - MAX_WARNINGS} more warnings about figures and marks were left out.`;
  return warnings
    .filter((warning) => kept.has(warning))
    .map((warning, i) =>
      i === MAX_WARNINGS - 1 ? { ...warning, message: warning.message + more } : warning,
    );
}
