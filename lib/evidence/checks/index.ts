import { readAnswer } from '../statements/answer.ts';
import { citedBy } from '../statements/citing.ts';
import { readLibrary } from '../statements/library.ts';
import type { Checked, ToCheck } from './checked.ts';
import { warningsOn } from './warnings.ts';

/** Splits an answer into statements, and warns of its figures and marks. */
export function runChecks({ question, answer: plain, sources }: ToCheck): Checked {
  const answer = readAnswer(plain, question);
  const library = readLibrary(sources);
  return {
    marks: answer.marks.map((mark) => ({ ...plain.rawSpan(mark), sources: citedBy([mark], sources.length) })),
    marksFromZero: answer.marks.some(({ fromZero }) => fromZero),
    statements: answer.statements.map((span) => ({
      ...plain.rawSpan(span),
      verdict: 'not_checked',
      links: [],
    })),
    complete: answer.allStatementsRead && library.comparable,
    warnings: warningsOn(answer, library),
  };
}
