import assert from 'node:assert/strict';
import { toPlain } from '../../../lib/evidence/plain/to-plain.ts';
import { readAnswer } from '../../../lib/evidence/statements/answer.ts';

function claimedIn(answer, question = 'QC/T 5555 in 2041?') {
  const { plain, claimed } = readAnswer(toPlain(answer), question);
  return claimed.map(({ start, end }) => plain.text.slice(start, end));
}

describe('the figures that an answer claims', () => {
  it("leave out the question's, where a refusal or the advice after it repeats them", () => {
    const refusals = [
      '知识库里搜索不到QC/T 5555。',
      '检索到的标准未涉及2041年。',
      'The retrieved rules do not cover QC/T 5555.',
      'The passages are silent on 2041.',
      'QC/T 5555 does not appear in any of the documents.',
      '资料未提及QC/T 5555，建议查阅QC/T 5555全文。',
      'I could not find QC/T 5555. Please consult QC/T 5555 itself.',
    ];
    assert.deepEqual(
      refusals.filter((answer) => claimedIn(answer).length > 0),
      [],
    );
  });

  it('keep those of advice with no refusal, and of a rule that sounds like one', () => {
    assert.deepEqual(claimedIn('建议按QC/T 5555试验。'), ['QC/T 5555']);
    assert.deepEqual(claimedIn('资料未提及2041年，建议按QC/T 5555试验。'), ['QC/T 5555']);
    assert.deepEqual(claimedIn('45日内找不到车主的，应当公告。', '是45日吗？'), ['45日']);
    assert.deepEqual(claimedIn('检查不到位可停业45日。', '是45日吗？'), ['45日']);
  });

  it('leave out a list of references whose title has an emoji', () => {
    assert.deepEqual(claimedIn('保存8年。\n\n🔗 Sources:\n- Records rule 2016 final'), ['8年']);
  });
});
