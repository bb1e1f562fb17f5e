import { examine, type Job } from '../../../lib/evidence/index.ts';

/** A passage, alone or with its labels. */
export type Given = string | { text: string; title?: string; locator?: string[]; [field: string]: unknown };

/** As a record keeps it: every statement, with nothing cut. */
export function run(answer: string, given: Given[], question = '', kind: Job['kind'] = 'answer') {
  const sources = given
    .map((source) => (typeof source === 'string' ? { text: source } : source))
    .map(({ text, title, locator = [], ...fields }) => {
      const labels = locator.map((label, i): [string, string] =>
        label.startsWith('p. ') ? ['page', label.slice(3)] : [i ? 'section' : 'clause', label],
      );
      return { text, title, fields: [...labels, ...Object.entries(fields)] };
    });
  return examine({ kind, question, reply: { answer, sources }, maxChars: 12_000, wantsWhole: true }).whole!;
}

export const verdictsOf = (...args: Parameters<typeof run>) =>
  run(...args).statements.map(({ verdict }) => verdict);
