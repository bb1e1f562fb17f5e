import assert from 'node:assert/strict';
import { asDraft, withWrongFigure } from '../../../lib/view/page/draft.ts';

describe('an answer as a draft', () => {
  const marks = [
    { start: 1, end: 4, sources: [1] },
    { start: 5, end: 10, sources: [1, 2] },
    { start: 11, end: 14, sources: [] },
  ];
  const display: any = { marks, sources: [{}, {}] };

  it('is unchanged when its marks count from one', () => {
    assert.equal(asDraft('甲[1]乙【1-2】丙[7]。', display), '甲[1]乙【1-2】丙[7]。');
  });

  it('counts from one where the answer counted from zero, and a mark to no source still has none', () => {
    assert.equal(
      asDraft('甲[0]乙【0-1】丙[2]。', { ...display, marks_from_zero: true }),
      '甲[1]乙[1, 2]丙[3]。',
    );
  });
});

describe('making one figure wrong', () => {
  for (const [text, wrong] of [
    ['依据第十二条[1]，应在10个工作日内备案，保存5年。', '依据第十二条[1]，应在20个工作日内备案，保存5年。'],
    ['保存期不得少于十年。', '保存期不得少于二十年。'],
    ['三十日内报告', '四十日内报告'],
    ['罚款九万元', '罚款二万元'],
    ['Under FMVSS 138 [1], within 95 minutes.', 'Under FMVSS 138 [1], within 15 minutes.'],
    ['1. 依据第十二条和 GB 7258 [2]', undefined],
  ]) {
    it(`turns ${text} into ${wrong ?? 'nothing'}`, () => assert.equal(withWrongFigure(text!), wrong));
  }
});
