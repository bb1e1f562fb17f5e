import { hash } from 'node:crypto';
import type { ReplySource, Reply } from '../reply.ts';
import { shareRoom } from './budget.ts';
import { checkAnswer } from '../checks/check-answer.ts';
import { excerpt, opening } from './excerpt.ts';
import { placesFor, statementsOf } from '../statements/focus.ts';
import { locatorOf } from './locator.ts';
import { citedNumbers } from '../statements/marks.ts';
import type { SearchResult, Source } from '../../contract/result.ts';
import { boundFields } from './source-fields.ts';
import { uriOf } from './uri.ts';
import type { Warning } from '../../contract/warning.ts';

/** A whole passage, or a whole answer that had to be cut. */
export interface WholeText {
  text: string;
  sha256: string;
  doc_id?: string;
  doc_title?: string;
}

export interface Reshaped {
  result: SearchResult;
  /** What each URI in the result stands for. */
  wholeTexts: [uri: string, whole: WholeText][];
}

const NO_SOURCES: Warning = {
  code: 'no_sources',
  message: 'The search found no sources, so nothing backs this answer. Tell the user, and do not rely on it.',
};

/** Turns the backend's reply into our result. The answer and the order of the sources stay the backend's. */
export function reshape(question: string, reply: Reply, maxChars: number): Reshaped {
  const answer = opening(reply.answer, maxChars);
  const texts = fitPassages(reply, maxChars - answer.length);
  const wholeTexts: Reshaped['wholeTexts'] = [];
  let fieldsCut = false;

  const sources = reply.sources.map((source, i): Source => {
    const { doc_id, doc_title, passed, cut } = boundFields(source, reply.sources.length);
    const sha256 = hash('sha256', source.text);
    const uri = uriOf(source.id ?? source.title ?? '', sha256);
    const text = texts[i] ?? '';
    wholeTexts.push([uri, { text: source.text, sha256, doc_id, doc_title }]);
    fieldsCut ||= cut;
    const truncated = text === source.text ? undefined : true;
    return { n: i + 1, doc_id, doc_title, score: source.score, text, truncated, uri, sha256, ...passed };
  });

  let answer_uri: string | undefined;
  if (answer !== reply.answer) {
    const sha256 = hash('sha256', reply.answer);
    answer_uri = uriOf('\0answer', sha256);
    wholeTexts.push([
      answer_uri,
      { text: reply.answer, sha256, doc_id: 'answer', doc_title: 'The whole answer' },
    ]);
  }

  const warnings = [
    ...(sources.length === 0 ? [NO_SOURCES] : []),
    ...checkAnswer({
      question,
      answer: reply.answer,
      sources: reply.sources.map((source) => ({ text: source.text, labels: labelsOf(source) })),
    }),
    ...truncation(sources, answer_uri, fieldsCut),
  ];
  const status = sources.length === 0 ? 'no_sources' : 'answered';
  return { result: { status, answer, answer_uri, sources, warnings, untrusted_content: true }, wholeTexts };
}

function* labelsOf({ title, fields }: ReplySource): Generator<string> {
  yield title ?? '';
  yield* locatorOf(Object.fromEntries(fields));
}

function fitPassages({ answer, sources }: Reply, chars: number): string[] {
  const texts = sources.map(({ text }) => text);
  if (texts.reduce((sum, text) => sum + text.length, 0) <= chars) return texts;
  const cited = citedNumbers(answer);
  const rooms = shareRoom(
    texts.map((text, i) => ({ length: text.length, cited: cited.has(i + 1) })),
    chars,
  );
  const statements = statementsOf(answer, texts.length);
  return texts.map((text, i) => {
    const room = rooms[i] ?? 0;
    return text.length <= room ? text : excerpt(text, room, placesFor(statements[i] ?? '', text));
  });
}

function truncation(sources: Source[], answerUri: string | undefined, fieldsCut: boolean): Warning[] {
  const cut = sources.filter(({ truncated }) => truncated).length;
  const message = [
    answerUri && `The answer was cut; call read_source with ${answerUri} to read it whole.`,
    cut > 0 &&
      `${cut} of ${sources.length} passages were cut at "…"; call read_source with a source's uri to read it whole.`,
    fieldsCut &&
      'Over-long titles or source fields were shortened or left out; read_source gives each passage.',
  ].filter(Boolean);
  return message.length > 0 ? [{ code: 'truncated', message: message.join(' ') }] : [];
}
