import assert from 'node:assert/strict';
import { withWrongFigure } from '../../../../lib/view/page/ask/wrong-figure.ts';

describe('making one figure wrong', () => {
  for (const [text, wrong] of [
    ['依据第十二条[1]，应在10个工作日内备案，保存5年。', '依据第十二条[1]，应在20个工作日内备案，保存5年。'],
    ['保存期不得少于十年。', '保存期不得少于二十年。'],
    ['三十日内报告', '四十日内报告'],
    ['自2023年7月1日起', '自2023年8月1日起'],
    ['罚款九万元', '罚款二万元'],
    ['Under FMVSS 138 [1], within 95 minutes.', 'Under FMVSS 138 [1], within 15 minutes.'],
    ['1. 依据第十二条和 GB 7258 [2]', undefined],
  ]) {
    it(`turns ${text} into ${wrong ?? 'nothing'}`, () =>
      assert.equal(withWrongFigure(text!, [{ verdict: 'linked', place: [0, text.length] }]), wrong));
  }

  it('passes over a figure that no provision could contradict', () => {
    const statements = [
      { verdict: 'not_found', place: [0, 7] },
      { verdict: 'reworded', place: [7, 13] },
    ];
    assert.equal(withWrongFigure('建议3天内自查保存十年。', statements), '建议3天内自查保存二十年。');
  });

  it('leaves a reworded statement as it is if a linked one has a figure', () => {
    const statements = [
      { verdict: 'reworded', place: [0, 6] },
      { verdict: 'linked', place: [6, 11] },
    ];
    assert.equal(withWrongFigure('要存上十年。保存五年。', statements), '要存上十年。保存六年。');
  });
});
