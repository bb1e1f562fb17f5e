import assert from 'node:assert/strict';
import { questionOf } from '../../bench/questions.ts';
import { inChinese } from '../../eval/cases/numbers.ts';

describe("the benchmark's questions", () => {
  it('are the same in every run', () => {
    assert.deepEqual(questionOf(7), questionOf(7));
  });

  it('share no query, answer or passage, so that no cache can help', () => {
    const texts = Array.from({ length: 1000 }, (_, number) => questionOf(number)).flatMap(
      ({ query, reply }) => [query, reply.answer, ...reply.sources.map(({ text }) => text)],
    );
    assert.equal(new Set(texts).size, 7000);
  });

  it('quote some rules as they stand, and respell others', () => {
    for (let number = 0; number < 100; number++) {
      const { answer, sources } = questionOf(number).reply;
      const points = [...answer.matchAll(/^\d\. (.+)\[/gm)].map(([, point]) => point);
      assert.equal(points.filter((point) => sources.some(({ text }) => text.includes(point))).length, 3);
    }
  });

  it('spell numbers as a regulation does', () => {
    assert.deepEqual([2, 10, 15, 30, 99].map(inChinese), ['二', '十', '十五', '三十', '九十九']);
  });
});
