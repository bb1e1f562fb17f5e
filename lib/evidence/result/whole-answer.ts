import type { WholeAnswer } from '../../contract/record.ts';
import type { Examined } from './examine.ts';
import { passedFields } from './source-fields.ts';
import { statementOf, uncut } from './statements.ts';
import { warningsOf } from './warnings.ts';

/** All that was examined, with nothing cut: what a record keeps. */
export function wholeAnswer(examined: Examined): Omit<WholeAnswer, 'display'> {
  const { question, answer, answerSha256, sources, checked, notices } = examined;
  return {
    question,
    status: sources.length === 0 ? 'no_sources' : 'answered',
    answer: answer.raw,
    answer_sha256: answerSha256,
    sources: sources.map(({ n, id, title, score, text, uri, sha256, fields }) => ({
      n,
      doc_id: id,
      doc_title: title,
      score,
      text,
      uri,
      sha256,
      ...Object.fromEntries(passedFields(fields)),
    })),
    marks: checked.marks,
    statements: checked.statements.map((statement) => statementOf(statement, examined, uncut(examined))),
    warnings: warningsOf(examined),
    notices,
  };
}
