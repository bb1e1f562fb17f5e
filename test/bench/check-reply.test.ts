import assert from 'node:assert/strict';
import { checkResult, checkSidecarResult } from '../../bench/check-reply.ts';
import { questionOf } from '../../bench/questions.ts';
import { parseReply } from '../../lib/server/backend/reply.ts';
import { resultMarkdown } from '../../lib/evidence/result/markdown.ts';
import { examine } from '../../lib/evidence/result/examine.ts';
import { reshape } from '../../lib/evidence/result/reshape.ts';

function sidecarResult({ query, reply }): any {
  const { result } = reshape(examine(query, parseReply(Buffer.from(JSON.stringify(reply)))), 12_000);
  return { content: [{ type: 'text', text: resultMarkdown(result) }], structuredContent: result };
}

describe("the benchmark's reply check", () => {
  const question = questionOf(4);

  it("passes the sidecar's results, with just the invented figures flagged", () => {
    const questions = Array.from({ length: 200 }, (_, number) => questionOf(number));
    for (const each of questions) checkSidecarResult(each, sidecarResult(each));
    assert.equal(questions.filter(({ invented }) => invented).length, 50);
  });

  it('gives the checks reversed bounds to find', () => {
    const questions = Array.from({ length: 80 }, (_, number) => questionOf(number));
    const reversed = questions.filter((each) => each.reversed);
    assert.equal(reversed.length, 20);
    for (const each of reversed)
      assert.equal(sidecarResult(each).structuredContent.statements.at(-1).problem, 'direction');
  });

  it("refuses another question's result, and none at all", () => {
    assert.throws(() => checkResult(question, sidecarResult(questionOf(5))), /not the backend's/);
    assert.throws(() => checkResult(question, undefined), /not the backend's/);
  });

  const faults: [string, (result: any) => unknown, RegExp][] = [
    ['a tool error', (result) => (result.isError = true), /tool failed/],
    ['a dropped source', ({ structuredContent: s }) => s.sources.pop(), /number of sources/],
    ['reordered sources', ({ structuredContent: s }) => s.sources.reverse(), /another document/],
    ['a changed passage', ({ structuredContent: s }) => (s.sources[2].text += '。'), /Source 3/],
    ['an empty text half', (result) => (result.content = []), /text half/],
    ['a missing citation', ({ structuredContent: s }) => delete s.sources[0].uri, /no URI/],
    ['a wrong hash', ({ structuredContent: s }) => (s.sources[0].sha256 = '0'), /hash/],
    ['an unflagged figure', ({ structuredContent: s }) => (s.warnings = []), /unsupported_figure/],
    ['a result with no statements', ({ structuredContent: s }) => delete s.statements, /not linked/],
    ['a false quote', ({ structuredContent: s }) => (s.statements[1].evidence[0].quote += '！'), /quote/],
  ];
  for (const [name, spoil, message] of faults) {
    it(`refuses ${name}`, () => {
      const result = sidecarResult(question);
      spoil(result);
      assert.throws(() => checkSidecarResult(question, result), message);
    });
  }
});
