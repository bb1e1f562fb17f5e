import type { Statement } from '../lib/contract/statement.ts';
import { examine, type Job } from '../lib/evidence/index.ts';
import { oneLine } from '../lib/text/printable.ts';

export interface Source {
  text: string;
  doc_title?: string | null;
}

/** What a record would keep: every statement, with nothing cut. */
export function check(
  answer: string,
  given: Source[],
  question?: string | null,
  kind: Job['kind'] = 'answer',
) {
  const sources = given.map(({ text, doc_title, ...fields }) => ({
    text,
    title: doc_title ?? undefined,
    fields: Object.entries(fields),
  }));
  return examine({
    kind,
    question: question ?? '',
    reply: { answer, sources },
    maxChars: 12_000,
    wantsWhole: true,
  }).whole!;
}

export type Checked = ReturnType<typeof check>;

export const differs = ({ verdict }: Statement) => verdict === 'differs';

export const isNotFound = ({ verdict }: Statement) => verdict === 'not_found';

/** The statements that overlap the first place of `part` in `text`. */
export function statementsAt({ statements }: Checked, text: string, part: string, from = 0): Statement[] {
  const at = text.indexOf(part, from);
  return statements.filter(({ start = 0, end = 0 }) => start < at + part.length && at < end);
}

/** Whether some place of `a` in `text` overlaps the first place of `b`. */
export function overlap(text: string, a: string, b: string): boolean {
  const at = text.indexOf(b);
  const found = text.indexOf(a, Math.max(0, at - a.length + 1));
  return at >= 0 && found >= 0 && found < at + b.length;
}

/** Whether one of the statements quotes the words behind it. */
export function quotes(statements: Statement[], sources: Source[], { source = 0, phrase = '' }): boolean {
  return statements.some(({ evidence }) =>
    evidence.some((each) => each.source === source && overlap(sources[source - 1]!.text, each.quote, phrase)),
  );
}

/** One line of `--list`. */
export function describe(
  name: string,
  answer: string,
  { start, end, verdict, problem, message }: Statement,
): string {
  return `${oneLine(`${name}: ${problem ?? verdict}: ${answer.slice(start, end)} ${message ?? ''}`)}\n`;
}
