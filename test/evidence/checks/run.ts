import { runChecks } from '../../../lib/evidence/checks/index.ts';
import { toPlain } from '../../../lib/evidence/plain/to-plain.ts';

/** A passage, alone or with its labels. */
export type Given = string | { text: string; title?: string; locator?: string[] };

export function run(answer: string, given: Given[], question = '') {
  const sources = given
    .map((source) => (typeof source === 'string' ? { text: source } : source))
    .map(({ text, title, locator = [] }) => ({ passage: toPlain(text), title, locator }));
  return runChecks({ question, answer: toPlain(answer), sources });
}
