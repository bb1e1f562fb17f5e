import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { fold } from '../plain/fold.ts';
import { mend } from '../plain/mend.ts';
import { withoutQuotations } from '../figures/quotations.ts';
import { scan } from '../figures/scan.ts';
import { type Claim, findMissing, MAX_CHARS, MAX_FIGURES } from '../statements/support.ts';
import { findMarks, type Mark, withoutMarks } from '../statements/marks.ts';
import type { Warning } from '../../contract/warning.ts';

interface Source {
  text: string;
  /** Its title, clause and page. Read once at most, and for most answers never. */
  labels: Iterable<string>;
}

interface Exchange {
  question: string;
  answer: string;
  sources: Source[];
}

const MAX_WARNINGS = 12;
const MAX_FIGURE_CHARS = 48;
const BARE_NUMBER = /^\s*\d{1,4}(?:\.\d{1,4})*\s*$/;

/** Warns of each figure in the answer that is in no source, and of each citation mark that points at none. */
export function checkAnswer({ question, answer, sources }: Exchange): Warning[] {
  const exchange = {
    question,
    answer: mend(answer),
    sources: sources.map(({ text, labels }) => ({ text: mend(text), labels })),
  };
  const marks = firstMarks(exchange.answer);
  const warnings = [...checkFigures(exchange, marks), ...checkMarks(exchange, marks)];
  return bounded(warnings);
}

function firstMarks(text: string): Mark[] {
  const marks: Mark[] = [];
  for (const mark of findMarks(text.slice(0, MAX_CHARS))) if (marks.push(mark) === MAX_FIGURES) break;
  return marks;
}

function checkFigures({ question, answer, sources }: Exchange, marks: Mark[]): Warning[] {
  const texts = sources.map(({ text }) => text);
  const claims = claimsOf(answer, marks, texts);
  if (!sources.some(({ text }) => /\S/.test(text))) {
    if (sources.length === 0 && claims.figures.length === 0) return [];
    return [notChecked('The sources carry no text, so the figures in the answer were not checked.')];
  }
  const { missing, complete } = findMissing(claims.figures, texts, referencesOf(sources));
  if (!complete)
    return [notChecked('The sources are too long, so the figures in the answer were not checked.')];

  const notAsked = new Set(findMissing(missing, [question]).missing);
  const warnings = missing.map((claim): Warning => {
    const figure = shown(claim.spelling);
    return notAsked.has(claim)
      ? { code: 'unsupported_figure', figure, message: `"${figure}" was not found in the sources.` }
      : {
          code: 'figure_from_question',
          figure,
          message: `"${figure}" is in the question, but was not found in the sources.`,
        };
  });
  if (!claims.complete)
    warnings.unshift(notChecked('The answer is too long, so its later figures were not checked.'));
  return warnings;
}

/** The figures that the answer claims in its own words, each value once. */
function claimsOf(answer: string, marks: Mark[], texts: string[]): { figures: Claim[]; complete: boolean } {
  const claims = new Map<string, Claim>();
  let allowance = MAX_FIGURES;
  const ownWords = withoutQuotations(withoutMarks(answer.slice(0, MAX_CHARS), marks), texts);
  for (const figure of scan(fold(ownWords))) {
    if (--allowance < 0) break;
    if (figure.needs.length === 0) continue;
    const key = figure.needs.slice(0, 2).join();
    if (!claims.has(key))
      claims.set(key, { spelling: answer.slice(figure.start, figure.end), needs: figure.needs });
  }
  return { figures: [...claims.values()], complete: allowance >= 0 && answer.length <= MAX_CHARS };
}

function* referencesOf(sources: Source[]): Generator<string> {
  for (const { labels } of sources) {
    // A clause field may hold just the number.
    for (const label of labels) yield BARE_NUMBER.test(label) ? `§ ${label.trim()}` : label;
  }
}

function checkMarks({ answer, sources }: Exchange, marks: Mark[]): Warning[] {
  const dangling = new Map<string, Mark>();
  for (const mark of marks) {
    const key = mark.ranges.join(' ');
    const outside = mark.ranges.some(([first, last]) => first < 1 || last > sources.length);
    if (outside && !dangling.has(key)) dangling.set(key, mark);
  }
  if (dangling.size === 0) return [];
  // A passage may have footnote marks of its own, which a quotation brings along.
  for (const { ranges } of firstMarks(sources.map(({ text }) => text).join('\n')))
    dangling.delete(ranges.join(' '));
  return Array.from(dangling.values(), (mark) => {
    const figure = shown(answer.slice(mark.start, mark.end));
    return { code: 'dangling_citation', figure, message: `${figure} cites a number that no source has.` };
  });
}

function shown(spelling: string): string {
  return shorten(oneLine(spelling.replace(/[*`]/g, '')), MAX_FIGURE_CHARS);
}

function notChecked(message: string): Warning {
  return { code: 'figures_not_checked', message };
}

/** Keeps the first of every code, so that a flood of one kind cannot hide another. */
function bounded(warnings: Warning[]): Warning[] {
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
