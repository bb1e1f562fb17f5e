import type { SearchResult, Source } from '../../contract/result.ts';
import { shorten } from '../../text/cut.ts';
import type { Examined, ExaminedSource } from './examine.ts';
import { fit } from './fit.ts';
import { listMarks } from './marks.ts';
import { boundFields } from './source-fields.ts';
import { listStatements } from './statements.ts';
import { answerUriOf } from './uri.ts';
import { truncation, warningsOf } from './warnings.ts';

const MAX_LABEL_CHARS = 200;

/** A whole passage, or a whole answer that had to be cut. */
export interface WholeText {
  text: string;
  sha256: string;
  doc_id?: string;
  doc_title?: string;
  clause?: string;
  page?: string;
  status?: string;
}

export interface Reshaped {
  result: SearchResult;
  /** What each URI in the result stands for. */
  wholeTexts: [uri: string, whole: WholeText][];
}

/** Makes a result that fits `maxChars`. The order of the sources stays the backend's. */
export function reshape(examined: Examined, maxChars: number): Reshaped {
  const { answer, passages } = fit(examined, maxChars);
  const shaped = examined.sources.map((source, i) =>
    reshapeSource(source, passages[i] ?? '', passages.length),
  );
  const sources = shaped.map(({ source }) => source);
  const wholeTexts = shaped.map(({ source, whole }): [string, WholeText] => [source.uri, whole]);

  const { raw: text } = examined.answer;
  const sha256 = examined.answerSha256;
  const answer_uri = answer.text === text ? undefined : answerUriOf(sha256);
  if (answer_uri)
    wholeTexts.push([answer_uri, { text, sha256, doc_id: 'answer', doc_title: 'The whole answer' }]);

  const fieldsCut = shaped.some((each) => each.fieldsCut);
  const marks = listMarks(examined.checked.marks, answer);
  const { statements, omitted } = listStatements(examined, answer, maxChars);
  const result: SearchResult = {
    status: sources.length === 0 ? 'no_sources' : 'answered',
    answer: answer.text,
    answer_uri,
    sources,
    warnings: [...warningsOf(examined), ...truncation(sources, answer_uri, fieldsCut)],
    notices: examined.notices,
    marks: marks.marks,
    marks_omitted: marks.omitted,
    marks_from_zero: examined.checked.marksFromZero || undefined,
    statements,
    statements_omitted: omitted,
    untrusted_content: true,
  };
  return { result, wholeTexts };
}

function reshapeSource(
  examined: ExaminedSource,
  text: string,
  count: number,
): { source: Source; whole: WholeText; fieldsCut: boolean } {
  const { n, score, uri, sha256 } = examined;
  const { doc_id, doc_title, passed, cut } = boundFields(examined, count);
  const truncated = text === examined.text ? undefined : true;
  const [clause, page, status] = [examined.clause, examined.page, examined.status].map(
    (label) => label && shorten(label, MAX_LABEL_CHARS),
  );
  return {
    source: { n, doc_id, doc_title, score, text, truncated, uri, sha256, ...passed },
    whole: { text: examined.text, sha256, doc_id, doc_title, clause, page, status },
    fieldsCut: cut,
  };
}
