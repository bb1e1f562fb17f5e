// A server that answers wrongly could look fast, so every reply that the benchmark counts passes here.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { DISPLAY_META_KEY } from '../lib/contract/display.ts';
import type { Question } from './questions.ts';

/** The backend's own reply, or a tool's structured half: the answer and passages must be this question's. */
export function checkAnswer({ reply }: Question, got: any): void {
  assert.equal(got?.answer, reply.answer, "The answer is not the backend's.");
  assert.equal(got.sources?.length, reply.sources.length, 'The number of sources is wrong.');
  reply.sources.forEach(({ doc_id, text }, i) => {
    assert.equal(got.sources[i].doc_id, doc_id, `Source ${i + 1} is another document.`);
    assert.equal(got.sources[i].text, text, `Source ${i + 1} is not the backend's passage.`);
  });
}

/** Any MCP server's result: both halves are there. */
export function checkResult(question: Question, result: any): void {
  const text = result?.content?.[0]?.text ?? '';
  assert.ok(!result?.isError, `The tool failed: ${text}`);
  checkAnswer(question, result?.structuredContent);
  const lines = [question.reply.answer, ...question.reply.sources.map((source) => source.text)].map((whole) =>
    whole.slice(0, whole.indexOf('\n')),
  );
  assert.ok(
    lines.every((line) => text.includes(line)),
    'The text half lacks the answer or a passage.',
  );
}

/** The sidecar's result also shows that citations and the checks were on. */
export function checkSidecarResult(question: Question, result: any): void {
  checkResult(question, result);
  const { sources, warnings, statements = [] } = result.structuredContent;
  for (const { text, uri, sha256 } of sources) {
    assert.match(String(uri), /^regulations:\/\//, 'A source has no URI.');
    assert.equal(sha256, hash('sha256', text), "A source's hash is wrong.");
  }
  assert.deepEqual(
    warnings.map(({ code, figure }: any) => `${code} ${figure}`),
    question.invented ? [`unsupported_figure ${question.invented}`] : [],
  );
  const linked = statements.filter(({ verdict }: any) => verdict === 'linked');
  assert.ok(2 * linked.length > statements.length, 'Most statements are not linked.');
  for (const { source, quote } of linked.flatMap(({ evidence }: any) => evidence))
    assert.ok(sources[source - 1].text.includes(quote), `A quote is not from source ${source}.`);
}

/** With records and the card on, a result also has its record, and what the card draws. */
export function checkResultWithRecord(question: Question, result: any): void {
  checkSidecarResult(question, result);
  checkRecorded(result);
}

export function checkRecorded(result: any): void {
  assert.ok(result.structuredContent.record_id, 'The result has no record.');
  assert.ok(result._meta?.[DISPLAY_META_KEY], 'The result has nothing for the card.');
}
