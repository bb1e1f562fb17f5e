import assert from 'node:assert/strict';
import { loadCorpus, SAMPLES } from '../../lib/demo/corpus.ts';
import { createSearch, type Search } from '../../lib/demo/search.ts';
import { termsOf } from '../../lib/demo/terms.ts';

describe("the demo's search", () => {
  let search: Search;
  before(() => (search = createSearch(loadCorpus(SAMPLES).passages)));

  for (const [question, phrase] of [
    ['国六排放标准最新要求', '2023年7月1日起在全国实施'],
    ['电池热失控要提前几分钟报警', '5分钟'],
    ['修几次可以退车', '超过4次'],
    ['38031', 'GB 38031'],
    ['how quickly must we report a defect to NHTSA', '5 working days'],
    ['OTA update failure', 'previous version'],
  ] as const) {
    it(`ranks the answer to "${question}" first`, () => {
      assert.ok(search(question, 1)[0]?.passage.text.includes(phrase));
    });
  }

  for (const question of [
    'asdf qwer',
    '龘靐齉',
    '？？？',
    'the of and',
    '怎样申请美国签证',
    'what is the speed of light',
  ]) {
    it(`finds nothing for "${question}"`, () => assert.deepEqual(search(question, 5), []));
  }

  it('ranks a clause that is asked for by its number above those that refer to it', () => {
    const passage = (heading, text) => ({
      file: 'a',
      title: 'Reports',
      context: '',
      position: 1,
      heading,
      text,
    });
    const find = createSearch([
      passage('§ 7.9 Fees', 'See 12 CFR 7.2.'),
      passage('§ 7.2 Fires', 'Report them.'),
    ]);
    assert.equal(find('12 CFR 7.2', 1)[0]?.passage.heading, '§ 7.2 Fires');
  });

  it('gives at most the number asked for, best first', () => {
    const scores = search('国六', 3).map(({ score }) => score);
    assert.equal(scores.length, 3);
    assert.deepEqual(
      scores,
      scores.toSorted((a, b) => b - a),
    );
  });

  for (const [one, other] of [
    ['ＧＢ３８０３１', 'gb 38031'],
    ['第21条', '第二十一条'],
    ['第10条', '第十条'],
    ['第109条', '第一百零九条'],
    ['batteries leaking', 'battery leakage'],
  ] as const) {
    it(`reads ${one} as ${other}`, () => assert.deepEqual(termsOf(one), termsOf(other)));
  }
});
