import type { Source } from '../../contract/result.ts';
import type { Warning } from '../../contract/warning.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { type Flag, flagsIn } from '../judge/findings.ts';
import { textOf } from '../read/spans.ts';
import type { Checked, Job } from './checked.ts';

const MAX_WARNINGS = 12;
const MAX_FIGURE_CHARS = 48;

/** The warnings that hold whatever is cut. Each value is warned of once. */
export function warningsOf({ kind }: Job, checked: Checked): Warning[] {
  const firsts = new Map<string, Flag>();
  for (const flag of flagsIn(checked.findings))
    if (!firsts.has(flag.code + flag.key)) firsts.set(flag.code + flag.key, flag);
  const warnings = bounded(
    [...firsts.values()].flatMap((flag) => (kind === 'passages' ? [] : (warningOf(flag, checked) ?? []))),
  );
  if (checked.library.sources.length > 0) return warnings;
  const message =
    kind === 'passages'
      ? 'The search found no passages. Tell the user.'
      : 'The search found no sources, so nothing backs this answer. Tell the user, and do not rely on it.';
  return [{ code: 'no_sources', message }, ...warnings];
}

export function warningOf({ code, place }: Flag, { answer }: Checked): Warning | undefined {
  const figure =
    place && shorten(oneLine(textOf(answer.plain.text, place).replace(/[*`]/g, '')), MAX_FIGURE_CHARS);
  switch (code) {
    case 'unsupported_figure':
      return { code, figure, message: `"${figure}" was not found in the sources.` };
    case 'figure_from_question':
      return { code, figure, message: `"${figure}" is in the question, but was not found in the sources.` };
    case 'dangling_citation':
      return { code, figure, message: `${figure} cites a number that no source has.` };
    case 'no_text':
      return {
        code: 'figures_not_checked',
        message: 'The sources carry no text, so the figures in the answer were not checked.',
      };
    case 'figures_not_read':
      return {
        code: 'figures_not_checked',
        message: 'The answer or its sources could not be read whole, so not all figures were checked.',
      };
    default:
      return undefined;
  }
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

export function truncation(sources: Source[], answerUri: string | undefined, fieldsCut: boolean): Warning[] {
  const cut = sources.filter(({ truncated }) => truncated).length;
  const message = [
    answerUri && `The answer was cut; call read_source with ${answerUri} to read it whole.`,
    cut > 0 &&
      `${cut} of ${sources.length} passages were cut at "…"; call read_source with a source's uri to read it whole.`,
    fieldsCut &&
      'Over-long titles or source fields were shortened or left out; read_source gives each passage.',
  ].filter(Boolean);
  return message.length > 0 ? [{ code: 'truncated', message: message.join(' ') }] : [];
}
