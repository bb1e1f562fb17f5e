// The one way into this folder.
import type { Display } from '../contract/display.ts';
import type { Notice } from '../contract/notice.ts';
import type { WholeAnswer } from '../contract/record.ts';
import { OUR_SOURCE_FIELDS, type SearchResult, type Source } from '../contract/result.ts';
import type { VerdictCounts } from '../contract/statement.ts';
import { toPlain } from './plain/to-plain.ts';
import type { Reply, ReplySource } from './reply.ts';
import { displayOfDraft, displayOfRecord, displayOfResult } from './result/display/display.ts';
import { countsOf } from './result/display/statements.ts';
import { examine as examineReply, examineText } from './result/examine.ts';
import { clausesOf, pageOf } from './result/locator.ts';
import { TOO_LONG } from './result/notices.ts';
import { reshape, type WholeText } from './result/reshape.ts';
import { listStatements, uncut } from './result/statements.ts';
import { statusOf } from './result/status.ts';
import { warningsOf } from './result/warnings.ts';
import { wholeAnswer } from './result/whole-answer.ts';
import { findMarks } from './statements/marks.ts';

export { wholeValue } from './figures/chinese-numerals.ts';
export { hasNoAnswer, type Reply, type ReplySource, withoutReasoning } from './reply.ts';
export * from './result/locator.ts';
export { draftMarkdown, quote, resultMarkdown, titleOf } from './result/markdown.ts';
export type { WholeText } from './result/reshape.ts';
export * from './result/source-layers.ts';
export * from './result/status.ts';
export { answerUriOf, isOurUri, isWholeAnswer, URI_TEMPLATE } from './result/uri.ts';

/** Plain data, like `Evidence`, so that both can cross to and from a worker. */
export interface Job {
  /** A draft is `reply.answer`, and is never cut. With `passages`, there is no answer. */
  kind: 'answer' | 'passages' | 'draft';
  /** For a draft, its title or nothing. */
  question: string;
  reply: Reply;
  /** The result's budget. */
  maxChars: number;
  /** What the caller knows and the texts do not show. They join the notices of the result and of `whole`. */
  notices?: Notice[];
  wantsDisplay?: boolean;
  wantsWhole?: boolean;
}

export interface Evidence {
  result: SearchResult;
  /** What each URI in the result stands for. */
  wholeTexts: [uri: string, whole: WholeText][];
  verdicts: VerdictCounts;
  display?: Display;
  /** With nothing cut: what a record keeps. */
  whole?: WholeAnswer;
}

export function examine(job: Job): Evidence {
  const { kind, question, reply, maxChars } = job;
  const seen =
    kind === 'answer' ? examineReply(question, reply) : examineText('', reply.answer, reply.sources);
  const examined = { ...seen, question, notices: [...seen.notices, ...(job.notices ?? [])] };
  const { result, wholeTexts } = reshape(examined, maxChars);
  if (kind === 'draft') {
    const { statements, omitted } = listStatements(examined, uncut(examined), maxChars);
    Object.assign(result, { statements, statements_omitted: omitted, warnings: warningsOf(examined) });
  }
  const display = () => (kind === 'draft' ? displayOfDraft(examined) : displayOfResult(examined, result));
  return {
    result,
    wholeTexts,
    verdicts: countsOf(examined.checked.statements),
    display: job.wantsDisplay ? display() : undefined,
    whole: job.wantsWhole ? { ...wholeAnswer(examined), display: displayOfRecord(examined) } : undefined,
  };
}

/** For a job whose check failed: the same texts, with a notice that they were not checked. */
export function unchecked(job: Job): Evidence {
  return examine({ ...job, notices: [...(job.notices ?? []), TOO_LONG] });
}

/** A passage that was given out before, from the citations or from a record. */
export function asReplySource(passage: WholeText | Source, uri?: string): ReplySource {
  const { text, doc_id: id, doc_title: title } = passage;
  if ('n' in passage) {
    const fields = Object.entries(passage).filter(([name]) => !OUR_SOURCE_FIELDS.has(name));
    return { id, title, text, uri: uri ?? passage.uri, fields };
  }
  const [clause_number, ...rest] = passage.clause?.split(', ') ?? [];
  const { page, status } = passage;
  const fields = Object.entries({ clause_number, section_title: rest.join(', '), page, status });
  return { id, title, text, uri, fields: fields.filter(([, value]) => value) };
}

/** A record's source, as the citations keep it. */
export function wholeTextOf(source: Source): WholeText {
  const { text, sha256, doc_id, doc_title } = source;
  const clause = clausesOf(source).join(', ') || undefined;
  return { text, sha256, doc_id, doc_title, clause, page: pageOf(source), status: statusOf(source) };
}

/** The source URIs that a draft cites, by first use. */
export function urisIn(draft: string): string[] {
  return [...new Set(draft.match(/regulations:\/\/source\/[\da-f]{20}/g))];
}

/** A text without its HTML, Markdown, LaTeX and the spaces of OCR. */
export function plainText(raw: string): string {
  return toPlain(raw).text;
}

/** A passage's plain text, parted where a numbered clause or article starts. `number` is as `5.2.1` or `17`. */
export function clausesIn({ text, fields }: ReplySource): { number?: string; text: string }[] {
  return [{ number: clausesOf(Object.fromEntries(fields))[0], text: plainText(text) }];
}

export function hasMarks(text: string): boolean {
  return !findMarks(toPlain(text)).next().done;
}
