import { checkAnswer } from '../lib/evidence/checks/check-answer.ts';
import type { Warning } from '../lib/contract/warning.ts';
import { oneLine } from '../lib/text/printable.ts';
import type { LabelledAnswer } from './read-labelled.ts';
import { grouped, share, table } from './table.ts';

interface Scored extends LabelledAnswer {
  warnings: Warning[];
}

const has = (code: Warning['code']) => (answer: Scored) =>
  answer.warnings.some((warning) => warning.code === code);
const isFlagged = has('unsupported_figure');
const APART = ['figure_from_question', 'dangling_citation', 'figures_not_checked'] as const;

export function scoreLabelled(answers: LabelledAnswer[], list: boolean): string {
  const scored = answers.map((row) => {
    const sources = row.passages.map((text) => ({ text, labels: [] }));
    return { ...row, warnings: checkAnswer({ question: row.question, answer: row.answer, sources }) };
  });
  const report = table([
    ['label', 'answers', 'flagged', ...APART],
    ...grouped(scored, ({ label }) => oneLine(label)).map(([label, group]) => [
      label,
      String(group.length),
      share(group, isFlagged),
      ...APART.map((code) => share(group, has(code))),
    ]),
  ]);
  const mistakes = list
    ? scored.filter((row) => isFlagged(row) === (row.label === 'clean')).map(describe)
    : [];
  return `${report}\nAn answer is flagged when it gets an unsupported_figure warning.\n${mistakes.join('')}`;
}

function describe(row: Scored): string {
  const figures = row.warnings.map(({ figure }) => figure).join(', ');
  return `${oneLine(isFlagged(row) ? `false alarm: ${row.id}: ${figures}` : `missed: ${row.id}`)}\n`;
}
