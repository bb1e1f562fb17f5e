// What the check saw, for the text half. Each text from the backend stands within a line that we started.
import type { DraftResult } from '../../contract/draft.ts';
import type { Statement } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { byDoubt, doubtOfAdded, doubtOfLeftOut } from './doubt.ts';
import { countsOf } from './statements.ts';

type Findings = Partial<Pick<DraftResult, 'warnings' | 'notices' | 'statements' | 'statements_omitted'>>;

const MAX_STATEMENT_CHARS = 200;
const MAX_REWORDED = 5;
/** Free paraphrase is not found either, so in an answer a long list of these would be noise. */
const MAX_NOT_FOUND = 3;
/** Beside its passage, a statement needs only its weightiest words. */
const BRIEF = { adds: 2, omits: 1, chars: 24 };
const FULL = { adds: 4, omits: 4, chars: 60 };

/** Empty if there is nothing to warn of. A wrong figure stands once, with its statement. */
export function warningsMarkdown({ warnings = [], notices = [], statements = [] }: Findings): string {
  const differing = statements.filter(({ verdict }) => verdict === 'differs');
  const isTold = (figure?: string) =>
    figure && differing.some(({ message }) => message?.includes(`"${figure}"`));
  const lines = [
    ...warnings
      .filter(({ figure, message }) => !isTold(figure) || message.endsWith(' left out.'))
      .map(({ code, message }) => `- ${code}: ${oneLine(message)}`),
    ...notices.map(({ code, message }) => `- ${code}: ${oneLine(message)}`),
    ...differing.flatMap((statement) => {
      const code = warnings.find(({ figure }) => statement.message?.includes(`"${figure}"`))?.code;
      return [
        oneLine(`- differs (${code ?? statement.problem}): ${wordsOf(statement)} ${statement.message ?? ''}`),
        ...quoteLines(statement),
      ];
    }),
  ];
  return lines.length > 0 ? ['## Warnings', ...lines].join('\n') : '';
}

/** The counts, and the statements to compare. A draft comes with no passages, so there each has its quotes. */
export function verdictsMarkdown(
  { statements = [], statements_omitted }: Findings,
  isDraft: boolean,
): string {
  const counts = Object.entries(countsOf(statements)).flatMap(([verdict, count]) =>
    count > 0 ? `${count} ${verdict}` : [],
  );
  if (statements_omitted) counts.push(`${statements_omitted} more left out`);
  if (counts.length === 0) return '';
  const having = (verdict: string) => byDoubt(statements.filter((each) => each.verdict === verdict));
  const reworded = having('reworded').slice(0, MAX_REWORDED);
  const unshown = having('reworded').length - reworded.length;
  const foreign = isDraft ? having('not_checked').filter(({ evidence }) => evidence.length > 0) : [];
  return [
    `Statements: ${counts.join(', ')}.`,
    ...having('not_found')
      .slice(0, isDraft ? undefined : MAX_NOT_FOUND)
      .map((each) => `- No close source sentence: ${wordsOf(each)}`),
    ...reworded.flatMap((each) => {
      const words = differenceOf(each, isDraft ? FULL : BRIEF);
      if (isDraft) return [`- reworded: ${wordsOf(each)} ${words}`.trim(), ...quoteLines(each)];
      return words ? `- reworded [${each.evidence[0]?.source}]: ${words}` : [];
    }),
    ...(isDraft && unshown > 0
      ? [`- ${unshown} more are reworded less. Compare them with their passages too.`]
      : []),
    ...foreign.flatMap((each) => [`- other language: ${wordsOf(each)}`, ...quoteLines(each)]),
  ].join('\n');
}

function differenceOf(
  { added = [], left_out = [] }: Statement,
  { adds, omits, chars }: typeof BRIEF,
): string {
  const listed = (name: string, all: string[], doubtOf: (words: string) => number, parts: number) => {
    // A lone character says little, unless it is a "not" or an "or".
    const weightiest = all
      .filter((words) => words.length > 1 || doubtOf(words) > 1)
      .toSorted((a, b) => doubtOf(b) - doubtOf(a) || b.length - a.length)
      .slice(0, parts);
    const room = (words: string) => (/[\u4e00-\u9fff]/.test(words) ? chars : 2 * chars);
    const shown = all
      .filter((words) => weightiest.includes(words))
      .map((words) => `"${shorten(oneLine(words), room(words))}"`);
    return shown.length > 0 ? `${name} ${[...new Set(shown)].join(' ')}` : [];
  };
  return [listed('adds', added, doubtOfAdded, adds), listed('omits', left_out, doubtOfLeftOut, omits)]
    .flat()
    .join('; ');
}

function quoteLines({ evidence }: Statement): string[] {
  return evidence.map(({ source, quote }) => `  - Source [${source}] says: "${oneLine(quote)}"`);
}

function wordsOf({ text = '' }: Statement): string {
  return `"${shorten(oneLine(text), MAX_STATEMENT_CHARS)}"`;
}
