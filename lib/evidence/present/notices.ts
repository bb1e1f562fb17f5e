import type { Notice } from '../../contract/notice.ts';
import { shorten } from '../../text/cut.ts';
import { oneLine } from '../../text/printable.ts';
import { flagsIn } from '../judge/findings.ts';
import { isFrom } from '../link/cited.ts';
import { TITLE } from '../read/citations.ts';
import { saysNotInForce } from '../read/fields/status.ts';
import { matchesIn } from '../read/spans.ts';
import { lettersOf } from '../read/terms.ts';
import { isNameOfRules } from '../read/titles.ts';
import { hasNoAnswer } from '../reply.ts';
import type { Checked, Job } from './checked.ts';
import { citedSources } from './fit.ts';

const MAX_SOURCE_NOTICES = 20;
const MAX_NAMED = 5;

const MESSAGES = {
  empty_answer: 'The service wrote no answer. Read the sources, if there are any, or ask again.',
  incomplete_answer:
    'The answer stops before its end, so a condition or an exception may be missing. Read the sources, or ask a narrower question.',
  context_truncated:
    "The service's model was given only a part of these passages, so the answer may miss something in them. Read them.",
  other_language:
    'Statements in another language than the sources had only their figures and citations checked. Compare them with the sources.',
  statements_not_checked:
    'The text or its sources are too long, so some statements were not compared with the sources.',
};

const quoted = (text: string) => `"${shorten(oneLine(text), 60)}"`;

export function noticesOf({ kind, reply, notices = [] }: Job, checked: Checked): Notice[] {
  const flagged = new Set(flagsIn(checked.findings).map(({ code }) => code));
  const notice = (code: keyof typeof MESSAGES, holds = false) =>
    holds ? [{ code, message: MESSAGES[code] }] : [];
  return [
    ...notice('empty_answer', kind === 'answer' && hasNoAnswer(reply)),
    ...notice('incomplete_answer', reply.incomplete),
    ...notice('context_truncated', reply.contextTruncated),
    ...notReturned(checked),
    ...notInForce(checked),
    ...notice('other_language', flagged.has('other_language')),
    ...notice('statements_not_checked', kind !== 'passages' && flagged.has('statements_not_read')),
    ...notices,
  ];
}

/** The documents that the question names, and that no source comes from. */
function notReturned({ question, library: { sources, letters } }: Checked): Notice[] {
  const titles = [...new Set(sources.flatMap(({ title, id }) => title ?? id ?? []))];
  const more = titles.length > MAX_NAMED ? ` and ${titles.length - MAX_NAMED} more` : '';
  const seen =
    titles.length > 0
      ? `The sources are from ${titles.slice(0, MAX_NAMED).map(quoted).join(', ')}${more}.`
      : 'No source has a title.';
  const names = question.statements
    .flatMap(({ citations }) => citations)
    .filter(
      ({ documents }) => !documents.some((each) => sources.some((source) => isFrom(source, each, sources))),
    )
    .flatMap(({ documents }) => documents[0]?.words ?? []);
  // Any other title may be that of a form, which the passages then name.
  const others = matchesIn(question.plain.text, { start: 0, end: question.plain.text.length }, TITLE)
    .filter(({ match: [, title = ''] }) => !isNameOfRules(title) && !letters.includes(lettersOf(title)))
    .map(({ match }) => match[0]);
  return [...new Set([...names, ...others])].slice(0, MAX_NAMED).map((document) => ({
    code: 'document_not_returned',
    document,
    message: `No source seems to come from ${quoted(document)}. ${seen} Check whether it is one of them under another name; if not, tell the user.`,
  }));
}

/** An answer that cites no source may rest on any of them, and one that cites some on those that it repeats too. */
function notInForce(checked: Checked): Notice[] {
  const cited = citedSources(checked);
  const ended = checked.library.sources.filter(
    ({ n, status = '' }) => (cited.size === 0 || cited.has(n)) && saysNotInForce(status),
  );
  const notices = ended.slice(0, MAX_SOURCE_NOTICES).map(({ n, status = '' }): Notice => {
    const message = `Source [${n}] has the status ${quoted(status)}, so it may no longer be in force. Tell the user.`;
    return { code: 'source_not_in_force', source: n, message };
  });
  const rest = ended.slice(MAX_SOURCE_NOTICES).map(({ n }) => n);
  if (rest.length > 0)
    notices.push({
      code: 'source_not_in_force',
      message: `Sources [${rest.join(', ')}] may no longer be in force either.`,
    });
  return notices;
}
