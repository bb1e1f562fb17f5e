import assert from 'node:assert/strict';
import { drawn, rowsOf } from './drawn.ts';
import { at, resultOf, withVerdicts } from './samples.ts';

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

  it('says that the context differs where no word does', () => {
    const text = '生产者应当保存检验记录。';
    const pair = pairOf(resultOf({ answer: `## 已废止\n${text}`, sources: [{ text }] }), '保存');
    assert.match(pair.text, /The words are the same, but a heading/);
    assert.doesNotMatch(pairOf(withVerdicts(), '安装').text, /The words are the same/);
  });

  it('is shown for a statement in another language, as not checked', () => {
    assert.match(pairOf(withVerdicts(), 'The light').text, /Not checked.*光色应为白色/);
  });

  it("has its sentences in the source's order, and says once what governs them", () => {
    const sample = withVerdicts();
    const { statements } = sample.display;
    statements[1].links.unshift(...statements[0].links);
    assert.match(
      pairOf(sample, '安装').one('.ev-provision').text,
      /^4\.2 近光灯 应符合下列要求： 离地[^：]*光色/,
    );
  });

  it('is a row under its headers, with each value in its own column', () => {
    const text =
      '<table><tr><th>类别</th><th>阶段</th><th>限值（mg/km）</th></tr>' +
      '<tr><td>客车</td><td>丁阶段</td><td>90</td></tr>' +
      '<tr><td rowspan="3">货车</td><td>甲阶段</td><td>60</td></tr>' +
      '<tr><td>乙阶段</td><td>50</td></tr><tr><td>丙阶段</td><td>35</td></tr></table>';
    const pair = pairOf(resultOf({ answer: '货车丙阶段的限值为45 mg/km。', sources: [{ text }] }), '货车');
    assert.deepEqual(rowsOf(pair), [
      ['类别', '阶段', '限值（mg/km）'],
      ['货车', '甲阶段', '60'],
      ['丙阶段', '35'],
    ]);
    assert.equal(pair.one('td').attributes.rowspan, '2');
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

  it("is not a draft's own fact, which cites nothing and drew no warning", () => {
    const { result, display } = withVerdicts({ kind: 'draft' });
    assert.deepEqual(first({ result, display }), [
      '数量应为四只。',
      '安装高度不得低于500 mm。',
      '灯光须是白色。',
    ]);
    const [start, end] = at(result.answer, '3月');
    for (const sign of [{ flags: [{ place: [start, end] }] }, { marks: [{ start, end, sources: [1] }] }]) {
      assert.equal(first({ result, display: { ...display, ...sign } })[1], '本项目于3月送样。');
    }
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
