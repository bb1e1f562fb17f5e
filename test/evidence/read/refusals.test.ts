import assert from 'node:assert/strict';
import { read } from '../../../lib/evidence/read/index.ts';

function claimedIn(answer, question = 'QC/T 5555 in 2041?') {
  const { plain, statements } = read({ question, answer, isDraft: false, sources: [] }).answer;
  return statements.flatMap(({ claimed }) => claimed).map(({ start, end }) => plain.text.slice(start, end));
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
      'QC/T 5555不在本次检索到的资料中。',
      '上述内容与QC/T 5555不相关。',
      '对于2041年，文档未予说明。',
      '文档里不含QC/T 5555。',
      '没有发现关于2041年的规定。',
      '文档只涉及客车，并未涵盖2041年。',
      '未找到QC/T 5555，若想了解QC/T 5555，可查阅原文。',
      '资料里目前没有QC/T 5555。',
      '这些片段暂时未谈及2041年。',
      'QC/T 5555没有在上述文档里出现。',
      '暂无有关2041年的资料。',
      'There is nothing on QC/T 5555 in these excerpts.',
      'QC/T 5555 is not part of the provided documents.',
      "2041 isn't mentioned anywhere.",
      'The excerpts have no data for 2041.',
      'Nothing in these passages mentions QC/T 5555.',
      'The sources only discuss buses, not QC/T 5555.',
      'I found no QC/T 5555. If you could provide QC/T 5555, I will read it.',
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

  it("keep the question's, in a rule about documents", () => {
    const rules = [
      '材料不含附件时应在45日内补正。',
      '不在备案材料中的车型应在45日内补报。',
      '45日内未发现与召回有关的信息的，可以结案。',
      '45日内未在资料中出现的车型不予备案。',
      '没有关于45日期限的规定时，从其约定。',
      '期限只计工作日，不包括45日的公示期。',
      'Parts not in the documents must be listed within 45 days.',
      'Nothing in the documents may be changed for 45 days.',
    ];
    assert.deepEqual(
      rules.filter((answer) => claimedIn(answer, '是45日吗？').length === 0),
      [],
    );
  });

  it('leave out a list of references whose title has an emoji', () => {
    assert.deepEqual(claimedIn('保存8年。\n\n🔗 Sources:\n- Records rule 2016 final'), ['8年']);
  });
});
