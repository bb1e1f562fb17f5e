// The last step: the findings as a result within its budget, as the view's data, and as a record.
import { hash } from 'node:crypto';
import type { Display } from '../../contract/display.ts';
import type { WholeAnswer } from '../../contract/record.ts';
import type { SearchResult } from '../../contract/result.ts';
import type { VerdictCounts } from '../../contract/statement.ts';
import { judgementsIn } from '../judge/findings.ts';
import { answerUriOf } from '../uri.ts';
import type { Checked, Job } from './checked.ts';
import { displayOf, IN_A_CALL, IN_A_RECORD } from './display/display.ts';
import { fit, uncut } from './fit.ts';
import { listMarks, marksIn } from './marks.ts';
import { noticesOf } from './notices.ts';
import { shapeSources, wholeSource, type WholeText } from './sources.ts';
import { countsOf, listStatements, statementOf } from './statements.ts';
import { truncation, warningsOf } from './warnings.ts';

export interface Evidence {
  result: SearchResult;
  /** What each URI in the result stands for. */
  wholeTexts: [uri: string, whole: WholeText][];
  verdicts: VerdictCounts;
  display?: Display;
  /** With nothing cut: what a record keeps. */
  whole?: WholeAnswer;
}

export function present(job: Job, checked: Checked): Evidence {
  const { plain } = checked.answer;
  const { sources } = checked.library;
  const judgements = judgementsIn(checked.findings);
  const status = sources.length === 0 ? 'no_sources' : 'answered';
  const [warnings, notices] = [warningsOf(job, checked), noticesOf(job, checked)];
  const sha256 = hash('sha256', plain.raw);

  // A draft's writer has the draft and the passages already.
  const isDraft = job.kind === 'draft';
  const { answer, passages } = isDraft ? { answer: uncut(plain), passages: [] } : fit(checked, job.maxChars);
  const shaped = shapeSources(sources, passages);
  const answer_uri = answer.text === plain.raw ? undefined : answerUriOf(sha256);
  if (answer_uri)
    shaped.wholeTexts.push([
      answer_uri,
      { text: plain.raw, sha256, doc_id: 'answer', doc_title: 'The whole answer' },
    ]);
  const result: SearchResult = {
    status,
    answer: answer.text,
    answer_uri,
    sources: shaped.sources,
    warnings: isDraft ? warnings : [...warnings, ...truncation(shaped.sources, answer_uri, shaped.fieldsCut)],
    notices,
    ...listMarks(checked, answer),
    ...listStatements(checked, answer, job.maxChars),
    untrusted_content: true,
  };
  return {
    result,
    wholeTexts: shaped.wholeTexts,
    verdicts: countsOf(judgements),
    display: job.wantsDisplay
      ? displayOf(checked, { ...IN_A_CALL, answer: answer.text, answerUri: answer_uri, passages })
      : undefined,
    whole: job.wantsWhole
      ? {
          question: job.question,
          status,
          answer: plain.raw,
          answer_sha256: sha256,
          sources: sources.map(wholeSource),
          marks: marksIn(checked, uncut(plain)),
          statements: judgements.map((each) => statementOf(each, checked, uncut(plain))),
          warnings,
          notices,
          display: displayOf(checked, {
            ...IN_A_RECORD,
            answer: plain.raw,
            passages: sources.map(({ text }) => text),
          }),
        }
      : undefined,
  };
}
