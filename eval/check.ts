import type { Checked, CheckedStatement } from '../lib/evidence/checks/checked.ts';
import { runChecks } from '../lib/evidence/checks/index.ts';
import { toPlain } from '../lib/evidence/plain/to-plain.ts';
import { oneLine } from '../lib/text/printable.ts';

interface Source {
  text: string;
  doc_title?: string | null;
}

export function check(answer: string, sources: Source[], question?: string | null): Checked {
  return runChecks({
    question: question ?? '',
    answer: toPlain(answer),
    sources: sources.map(({ text, doc_title }) => ({
      passage: toPlain(text),
      title: doc_title ?? undefined,
      locator: [],
    })),
  });
}

export const differs = ({ verdict }: CheckedStatement) => verdict === 'differs';

export const isNotFound = ({ verdict }: CheckedStatement) => verdict === 'not_found';

/** One line of `--list`. */
export function describe(
  name: string,
  answer: string,
  { start, end, verdict, problem, message }: CheckedStatement,
): string {
  return `${oneLine(`${name}: ${problem ?? verdict}: ${answer.slice(start, end)} ${message ?? ''}`)}\n`;
}
