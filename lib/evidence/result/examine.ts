import { hash } from 'node:crypto';
import type { Notice } from '../../contract/notice.ts';
import type { Checked } from '../checks/checked.ts';
import { runChecks } from '../checks/index.ts';
import type { Plain } from '../plain/plain.ts';
import { toPlain, withPassages } from '../plain/to-plain.ts';
import { type Reply, type ReplySource, withoutReasoning } from '../reply.ts';
import { clausesOf, locatorOf, pageOf } from './locator.ts';
import { answerNotices, sourceNotices, TOO_LONG } from './notices.ts';
import { statusOf } from './status.ts';
import { uriOf } from './uri.ts';

export interface ExaminedSource extends ReplySource {
  /** The number that marks cite it by. */
  n: number;
  passage: Plain;
  sha256: string;
  uri: string;
  /** Its number and title, parted by a comma. */
  clause?: string;
  page?: string;
  status?: string;
}

/** A whole answer and its whole sources, with what the checks saw in them. */
export interface Examined {
  question: string;
  /** Its `raw` is the answer less the model's reasoning. */
  answer: Plain;
  answerSha256: string;
  sources: ExaminedSource[];
  checked: Checked;
  notices: Notice[];
}

/** Reads and checks a reply. Nothing is cut here, so no finding depends on a result's budget. */
export function examine(question: string, reply: Reply): Examined {
  const examined = examineText(question, withoutReasoning(reply.answer), reply.sources);
  return { ...examined, notices: [...answerNotices(reply), ...examined.notices] };
}

/** Checks a text exactly as it stands. */
export function examineText(question: string, text: string, given: ReplySource[]): Examined {
  const answer = toPlain(text);
  const sources = withPassages(given).map((source, i) => examineSource(source, i + 1));
  const checked = runChecks({
    question,
    answer,
    sources: sources.map(({ passage, title, fields }) => ({
      passage,
      title,
      locator: locatorOf(Object.fromEntries(fields)),
    })),
  });
  const notices = [...sourceNotices(sources, citedIn(checked)), ...(checked.complete ? [] : [TOO_LONG])];
  return { question, answer, answerSha256: hash('sha256', text), sources, checked, notices };
}

/** The numbers of the sources that the answer's marks cite. */
export function citedIn({ marks }: Checked): Set<number> {
  return new Set(marks.flatMap(({ sources }) => sources));
}

function examineSource(source: ReplySource & { passage: Plain }, n: number): ExaminedSource {
  const fields = Object.fromEntries(source.fields);
  const sha256 = hash('sha256', source.text);
  return {
    ...source,
    n,
    sha256,
    uri: source.uri ?? uriOf(source.id ?? source.title ?? '', sha256),
    clause: clausesOf(fields).join(', ') || undefined,
    page: pageOf(fields),
    status: statusOf(fields),
  };
}
