import type { Warning } from '../lib/contract/warning.ts';
import { oneLine } from '../lib/text/printable.ts';
import { check, type Checked, describe as describeStatement, differs } from './check.ts';
import type { LABELLED, Row } from './read-rows.ts';
import { grouped, share, table } from './table.ts';

type Scored = Row<typeof LABELLED> & Checked;

const has = (code: Warning['code']) => (answer: Scored) =>
  answer.warnings.some((warning) => warning.code === code);
const isFlagged = has('unsupported_figure');
const APART = ['figure_from_question', 'dangling_citation', 'figures_not_checked'] as const;

export function scoreLabelled(answers: Row<typeof LABELLED>[], list: boolean): string {
  const scored = answers.map((row) => {
    const sources = row.passages.map((text) => ({ text }));
    return { ...row, ...check(row.answer, sources, row.question) };
  });
  const report = table([
    ['label', 'answers', 'flagged', ...APART, 'a statement differs'],
    ...grouped(scored, ({ label }) => oneLine(label)).map(([label, group]) => [
      label,
      String(group.length),
      share(group, isFlagged),
      ...APART.map((code) => share(group, has(code))),
      share(group, ({ statements }) => statements.some(differs)),
    ]),
  ]);
  const mistakes = list
    ? scored.filter((row) => isFlagged(row) === (row.label === 'clean')).map(describe)
    : [];
  const clean = list ? scored.filter(({ label }) => label === 'clean') : [];
  for (const { name, answer, statements } of clean)
    mistakes.push(
      ...statements.filter(differs).map((each) => describeStatement(`differs: ${name}`, answer, each)),
    );
  return `${report}\nAn answer is flagged when it gets an unsupported_figure warning.\n${mistakes.join('')}`;
}

function describe(row: Scored): string {
  const figures = row.warnings.map(({ figure }) => figure).join(', ');
  return `${oneLine(isFlagged(row) ? `false alarm: ${row.name}: ${figures}` : `missed: ${row.name}`)}\n`;
}
