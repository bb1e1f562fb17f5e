import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { resultMarkdown } from '../../../lib/evidence/index.ts';
import { codesOf, examined, resultOf } from './results.ts';

const RULE = '经营者应当保存维修记录三年。';
const ANSWER = '经营者应当保存维修记录三年[1]。';
const IMAGE_BYTES = 'R0lGODlhAQABAAAA'.repeat(1500);

describe("a result's answer", () => {
  it('holds no reasoning, which takes no room and draws no warning', () => {
    const result = resultOf(`<thinking>${'是七年吗？'.repeat(500)}</thinking>\n${ANSWER}`, [RULE], 100);
    assert.deepEqual(
      [result.answer, result.answer_uri, result.sources[0].text, result.warnings, result.notices],
      [ANSWER, undefined, RULE, [], []],
    );
  });

  it('comes with a notice and the sources if it is empty or was stopped', () => {
    for (const [answer, envelope, codes] of [
      ['\u3000', {}, ['empty_answer']],
      ['<think>七年', { finish_reason: 'length' }, ['empty_answer', 'incomplete_answer']],
      ['经营者应当', { stop_reason: 'max_tokens' }, ['incomplete_answer']],
    ] as const) {
      const { result } = examined(answer, [RULE], 1000, envelope);
      assert.deepEqual([result.status, codesOf(result.notices)], ['answered', codes]);
      assert.match(resultMarkdown(result), new RegExp(`^## Warnings\n- ${codes[0]}: [^]*> ${RULE}$`));
    }
  });

  it('leaves the passages a third of the budget, and no more than they need', () => {
    const lengths = ({ answer, sources }) => [answer.length, sources[0].text.length];
    assert.deepEqual(lengths(resultOf('答'.repeat(900), ['文'.repeat(900)], 600)), [400, 200]);
    assert.deepEqual(lengths(resultOf('答'.repeat(900), ['条文'], 600)), [598, 2]);
  });
});

describe('an inline image', () => {
  for (const image of [
    `![图](data:image/gif;base64,${IMAGE_BYTES})`,
    `<img alt="图" src="data:image/gif;base64,${IMAGE_BYTES}">`,
  ]) {
    it(`takes no room as ${image.slice(0, 4)}, but stays in the hash and the whole text`, () => {
      const passage = `见图。${image}${RULE}`;
      const { result, wholeTexts } = examined(ANSWER, [passage], 200);
      const [{ text, truncated, sha256 }] = result.sources;
      assert.deepEqual([text, truncated, sha256], [`见图。…${RULE}`, true, hash('sha256', passage)]);
      assert.deepEqual([codesOf(result.warnings), wholeTexts[0][1].text], [['truncated'], passage]);
    });

    it(`moves the offsets after it in an answer, as ${image.slice(0, 4)}`, () => {
      const { answer, answer_uri, marks } = resultOf(`${image}\n${ANSWER}`, [RULE]);
      assert.deepEqual([answer, answer.slice(marks![0].start, marks![0].end)], [`…\n${ANSWER}`, '[1]']);
      assert.ok(answer_uri);
    });
  }
});

describe("a result's marks", () => {
  const marksOf = ({ answer, marks }: any) =>
    marks.map(({ start, end, sources }) => [answer.slice(start, end), sources]);

  it('locate each mark in the answer as it is shown', () => {
    const result = resultOf('<think>[3]</think>**𠮷**&nbsp;甲[1, 3]，乙（来源2），丙【7:2†规定】。', [
      RULE,
      RULE,
      RULE,
    ]);
    assert.deepEqual(marksOf(result), [
      ['[1, 3]', [1, 3]],
      ['（来源2）', [2]],
      ['【7:2†规定】', []],
    ]);
    assert.deepEqual(result.warnings, []);
    assert.doesNotMatch(resultMarkdown(result), /from zero/);
  });

  it('count sources from one where the answer counts from zero, and both halves say so', () => {
    const result = resultOf('甲[ID:1]，乙 ##0$$。', [RULE, RULE]);
    assert.deepEqual(marksOf(result), [
      ['[ID:1]', [2]],
      ['##0$$', [1]],
    ]);
    assert.equal(result.marks_from_zero, true);
    assert.match(resultMarkdown(result), /^The answer's marks count from zero/m);
  });

  it('stop at 200, and say how many more there are', () => {
    const { marks, marks_omitted } = resultOf('是[1]。'.repeat(230), [RULE]);
    assert.deepEqual([marks!.length, marks_omitted], [200, 30]);
  });
});

describe("a result's sources", () => {
  it('are cited by their inner title, clause and page, and never by a page below 1', () => {
    const sources = [
      { entity: { metadata: { text: RULE, title: '维修规定', article: '第八条', page_no: 6 } } },
      { text: RULE, doc_title: '乙', page: '0' },
      { text: RULE, doc_title: '丙', metadata: { page_number: -1 } },
    ];
    const markdown = resultMarkdown(resultOf('答', sources));
    assert.deepEqual(markdown.match(/^\[.*/gm), ['[1] 维修规定, 第八条, p. 6', '[2] 乙', '[3] 丙']);
    assert.equal(markdown.split(RULE).length - 1, 3);
  });

  it('draw a notice if not in force: those cited, or all if none is', () => {
    const sources = [
      { text: RULE, status: '现行有效' },
      { text: RULE, metadata: { legal_status: 'Superseded' } },
      { text: RULE, 时效性: ['已失效'] },
    ];
    const noticed = (answer) => resultOf(answer, sources).notices!.map(({ source }) => source);
    assert.deepEqual(['答[1]', '答[1][3]', '答[ID:1]', '答'].map(noticed), [[], [3], [2], [2, 3]]);
  });
});
