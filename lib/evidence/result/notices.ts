import type { Notice } from '../../contract/notice.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { hasNoAnswer, type Reply } from '../reply.ts';
import { saysNotInForce } from './status.ts';

const MAX_SOURCE_NOTICES = 20;
const MAX_STATUS_CHARS = 60;

const EMPTY_ANSWER: Notice = {
  code: 'empty_answer',
  message: 'The service wrote no answer. Read the sources, if there are any, or ask again.',
};

const INCOMPLETE_ANSWER: Notice = {
  code: 'incomplete_answer',
  message:
    'The answer stops before its end, so a condition or an exception may be missing. Read the sources, or ask a narrower question.',
};

export const TOO_LONG: Notice = {
  code: 'statements_not_checked',
  message: 'The text or its sources are too long, so some statements were not compared with the sources.',
};

export function answerNotices(reply: Reply): Notice[] {
  return [...(hasNoAnswer(reply) ? [EMPTY_ANSWER] : []), ...(reply.incomplete ? [INCOMPLETE_ANSWER] : [])];
}

/** An answer that cites no source may rest on any of them. */
export function sourceNotices(sources: { n: number; status?: string }[], cited: Set<number>): Notice[] {
  const citedSources = sources.filter(({ n }) => cited.has(n));
  const ended = (citedSources.length > 0 ? citedSources : sources).filter(({ status = '' }) =>
    saysNotInForce(status),
  );
  const notices = ended.slice(0, MAX_SOURCE_NOTICES).map(({ n, status = '' }): Notice => {
    const shown = shorten(oneLine(status), MAX_STATUS_CHARS);
    const message = `Source [${n}] has the status "${shown}", so it may no longer be in force. Tell the user.`;
    return { code: 'source_not_in_force', source: n, message };
  });
  const rest = ended.slice(MAX_SOURCE_NOTICES).map(({ n }) => n);
  if (rest.length > 0) {
    const message = `Sources [${rest.join(', ')}] may no longer be in force either.`;
    notices.push({ code: 'source_not_in_force', message });
  }
  return notices;
}
