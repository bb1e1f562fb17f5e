// What the checks saw, for the text half. Each text from the backend stands within a line that we started.
import type { DraftResult } from '../../contract/draft.ts';
import type { Statement, Verdict } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';

type Findings = Partial<DraftResult>;

const VERDICTS: Verdict[] = ['linked', 'differs', 'not_found', 'not_checked'];
const MAX_STATEMENT_CHARS = 200;

/** Empty if there is nothing to warn of. */
export function warningsMarkdown({ warnings = [], notices = [], statements = [] }: Findings): string {
  const said = new Set(warnings.map(({ message }) => message));
  const lines = [
    ...[...warnings, ...notices].map(({ code, message }) => `- ${code}: ${oneLine(message)}`),
    ...statements
      .filter(({ verdict }) => verdict === 'differs')
      .flatMap((statement) => differenceLines(statement, said)),
  ];
  return lines.length > 0 ? ['## Warnings', ...lines].join('\n') : '';
}

/** One line of counts, and the first statements that were not found. Empty if there is no statement. */
export function verdictsMarkdown(
  { statements = [], statements_omitted }: Findings,
  maxNamed: number,
): string {
  const having = (verdict: Verdict) => statements.filter((each) => each.verdict === verdict);
  const counts = VERDICTS.filter((verdict) => having(verdict).length > 0).map(
    (verdict) => `${having(verdict).length} ${verdict}`,
  );
  if (statements_omitted) counts.push(`${statements_omitted} more left out`);
  if (counts.length === 0) return '';
  const notFound = having('not_found').slice(0, maxNamed);
  return [
    `Statements: ${counts.join(', ')}.`,
    ...notFound.map((statement) => `- No close source sentence: ${wordsOf(statement)}`),
  ].join('\n');
}

/** A message that a warning has already given is not repeated. */
function differenceLines(statement: Statement, said: Set<string>): string[] {
  const { problem, message = '', evidence } = statement;
  return [
    oneLine(`- differs (${problem}): ${wordsOf(statement)} ${said.has(message) ? '' : message}`),
    ...evidence.map(({ source, quote }) => `  - Source [${source}] says: "${oneLine(quote)}"`),
  ];
}

function wordsOf({ text = '' }: Statement): string {
  return `"${shorten(oneLine(text), MAX_STATEMENT_CHARS)}"`;
}
