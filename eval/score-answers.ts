import type { Statement } from '../lib/contract/statement.ts';
import { oneLine } from '../lib/text/printable.ts';
import { check, type Checked, describe, differs, isNotFound } from './check.ts';
import type { ANSWERS, Row } from './read-rows.ts';
import { grouped, share, table } from './table.ts';

const VERDICTS = ['linked', 'reworded', 'differs', 'not_found', 'not_checked'];

const isOfDocument = ({ problem }: Statement) => problem === 'document';
const isFlagged = ({ warnings, statements }: Checked) =>
  warnings.length > 0 || statements.some(differs) || statements.some(isNotFound);

/** For each label, or for the whole of a file that has none: how many answers draw what, and their statements' verdicts. */
export function scoreAnswers(answers: Row<typeof ANSWERS>[], list: boolean): string {
  const scored = answers.map((row) => ({ ...row, ...check(row.answer, row.sources, row.query) }));
  const groups = grouped(scored, ({ label }) => oneLine(label ?? '(none)'));
  const ofAnswers = table([
    ['label', 'answers', 'wholly linked', 'flagged', 'differs, document aside', 'document'],
    ...groups.map(([label, group]) => [
      label,
      String(group.length),
      share(
        group,
        ({ statements }) => statements.length > 0 && statements.every(({ verdict }) => verdict === 'linked'),
      ),
      share(group, isFlagged),
      share(group, ({ statements }) => statements.some((each) => differs(each) && !isOfDocument(each))),
      share(group, ({ statements }) => statements.some(isOfDocument)),
    ]),
  ]);
  const ofStatements = table([
    ['label', 'statements', ...VERDICTS],
    ...groups.map(([label, group]) => {
      const statements = group.flatMap((row) => row.statements);
      const shares = VERDICTS.map((name) => share(statements, ({ verdict }) => verdict === name));
      return [label, String(statements.length), ...shares];
    }),
  ]);
  const listed = scored.flatMap(({ name, label, answer, statements }) =>
    statements
      .filter(differs)
      .map((statement) => describe(label ? `${name} (${label})` : name, answer, statement)),
  );
  const note = 'An answer is flagged by any warning, or by a statement that differs or is not found.';
  return `${ofAnswers}\n${ofStatements}\n${note}\n${list ? listed.join('') : ''}`;
}
