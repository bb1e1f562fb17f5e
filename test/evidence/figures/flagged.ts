import { checkAnswer } from '../../../lib/evidence/checks/check-answer.ts';

/** The figures of an answer that are warned of, given one passage. */
export function flagged(answer: string, passage: string, labels: string[] = []): (string | undefined)[] {
  return checkAnswer({ question: '', answer, sources: [{ text: passage, labels }] }).map(
    ({ figure }) => figure,
  );
}
