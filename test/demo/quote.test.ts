import assert from 'node:assert/strict';
import { quoteAnswer } from '../../lib/demo/quote.ts';

const source = (text, more = {}) => ({ text, score: 1, doc_title: '', ...more });
const linesOf = (question, ...sources) => quoteAnswer(question, sources).split(/\n+/);

describe("the demo's answer", () => {
  it("sums up the best sentence in plain words, and quotes the strong matches in the real backend's style", () => {
    const lines = linesOf(
      '记录',
      source('第九条 本条适用于生产者。记录应当保存，保存期不得少于10年。但是草稿除外。', {
        section_title: '第九条',
      }),
      source('记录可以是电子的。', { score: 0.6, section_title: '形式' }),
      source('无关。', { score: 0.2 }),
    );
    assert.deepEqual(lines.slice(0, -1), [
      '【结论】【条款第九条】记录需要保留，保留期至少10年。但是草稿除外。',
      '【条款依据】',
      '- 【条款第九条】本条适用于生产者。记录应当保存，保存期不得少于10年。但是草稿除外。（相关性: 高）',
      '- 记录可以是电子的。 [2]（相关性: 中）',
      '【合规建议】',
    ]);
  });

  it("quotes a list's item with its lead-in, and a later paragraph without", () => {
    const text = 'A maker shall:\n(a) keep records;\n(b) report fires.\nMarshall fees apply.';
    const list = source(text, { section_title: '§ 573.6 Reports.' });
    assert.equal(linesOf('fire', list)[0], '【结论】【条款573.6】A maker must: report fires.');
    assert.equal(linesOf('fees', list)[0], '【结论】【条款573.6】Marshall fees apply.');
  });

  it('cites nothing when nothing matched', () => {
    assert.equal(quoteAnswer('fire', []), 'Nothing in the demo corpus matches this question.');
  });
});
