import assert from 'node:assert/strict';
import { drawn } from './drawn.ts';
import { at, withVerdicts } from './samples.ts';

const first = (props) => drawn(props).one('.ev-first').texts('.ev-said');
const pairOf = (props, words) =>
  drawn({ ...props, still: true })
    .all('.ev-comparison')
    .find((one) => one.one('.ev-said').text.includes(words));
const signs = (part) => part.all('.ev-sign').map(({ attributes }) => attributes['data-verdict']);

describe('a statement above its provision', () => {
  it('has what governs the provision, and the words that differ marked in both', () => {
    const pair = pairOf(withVerdicts(), '安装');
    assert.match(
      pair.text,
      /Reworded.*安装高度.*4\.2 近光灯 应符合下列要求： 离地高度.*\[1\] 示例灯具规范 4\.2/,
    );
    assert.deepEqual(pair.one('.ev-said').texts('.ev-added'), ['安装']);
    assert.deepEqual(pair.one('.ev-provision').texts('.ev-left-out'), ['离地', '越野车除外']);
    assert.deepEqual(pair.all('.ev-conflict'), []);
  });

  it('marks nothing in the source when a conflict has no certain counterpart', () => {
    const pair = pairOf(withVerdicts(), '四只');
    assert.deepEqual([pair.texts('mark'), pair.texts('blockquote')[1]], [['四只'], '数量应为两只。']);
  });

  it('is shown for a statement in another language, as not checked', () => {
    assert.match(pairOf(withVerdicts(), 'The light').text, /Not checked.*光色应为白色/);
  });

  it('says once what governs two of its sentences', () => {
    const sample = withVerdicts();
    const { statements } = sample.display;
    statements[1].links.push(...statements[0].links);
    assert.equal(pairOf(sample, '安装').all('.ev-context').length, 1);
  });
});

describe('what stands above the text', () => {
  it('is the most doubtful few, in that order', () => {
    assert.deepEqual(first(withVerdicts()), [
      '数量应为四只。',
      '本项目于3月送样。',
      '安装高度不得低于500 mm。',
    ]);
  });

  it('is every statement that differs, however many', () => {
    const sample = withVerdicts();
    for (const index of sample.display.doubtful) sample.display.statements[index].verdict = 'differs';
    assert.equal(first(sample).length, 4);
  });

  it("is not a draft's own fact, unless it drew a warning", () => {
    const draft = withVerdicts({ kind: 'draft' });
    assert.deepEqual(first(draft), ['数量应为四只。', '安装高度不得低于500 mm。', '灯光须是白色。']);
    draft.display.flags.push({ code: 'unsupported_figure', place: at(draft.result.answer, '3月') });
    assert.equal(first(draft)[1], '本项目于3月送样。');
  });
});

describe('verdicts', () => {
  it('each have a sign and a count, and reworded is explained and draws no warning', () => {
    const view = drawn(withVerdicts());
    assert.deepEqual(signs(view.one('.ev-answer')), [
      'linked',
      'reworded',
      'not_found',
      'differs',
      'not_checked',
      'reworded',
    ]);
    assert.match(
      view.one('.ev-tally').text,
      /1 differs.*1 not found.*2 reworded.*1 in the source’s words.*2 not checked.*“Reworded” means/,
    );
    assert.equal(view.one('.ev-cautions'), undefined);
  });

  for (const [language, words] of Object.entries({
    en: /closest sentence \(older check\)/i,
    'zh-CN': /旧版比对/,
  })) {
    it(`never draw the older check's linked as today's, in ${language}`, () => {
      const { result, display } = withVerdicts();
      const older = { result, display: { ...display, v: 1, doubtful: undefined }, language };
      const view = drawn(older);
      assert.ok(!signs(view).includes('linked') && signs(view).includes('closest'));
      assert.match(view.one('.ev-counts').text, words);
      assert.match(pairOf(older, '光色应为').one('h4').text, words);
      assert.deepEqual(first(older), ['数量应为四只。']);
    });
  }
});
