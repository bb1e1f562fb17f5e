import assert from 'node:assert/strict';
import { run } from './run.ts';

const RULES = '充电站运营者应当保存充电记录。消防设施由物业管理单位定期检查。运营者应当在十日内备案。';
const verdicts = (answer: string, sources = [RULES], question = '') =>
  run(answer, sources, question).statements.map(({ verdict }) => verdict);
const split = (answer: string) =>
  run(answer, [RULES]).statements.map(({ start, end }) => answer.slice(start, end));
const quotes = (answer: string, sources: string[]) =>
  run(answer, sources).statements.flatMap(({ evidence }) =>
    evidence.map(({ source, quote }) => `${source} ${quote}`),
  );

describe('splitting an answer', () => {
  it('keeps a mark with the sentence before it, even after the full stop', () => {
    assert.deepEqual(split('应当保存。[1]应当备案[1]。'), ['应当保存。[1]', '应当备案[1]。']);
  });

  it('ends no sentence at an abbreviation, a decimal point or inside a quotation', () => {
    const sentences = ['See No. 4, e.g. Annex B, at 1.5 m.', '原文是“先检查。后备案”，请注意。'];
    assert.deepEqual(split(sentences.join(' ')), sentences);
  });

  it('takes each list item for a statement', () => {
    assert.deepEqual(split('要求如下：\n1. 保存记录\n2. 检查设施'), [
      '要求如下：',
      '1. 保存记录',
      '2. 检查设施',
    ]);
  });

  it('leaves out a closing list of references', () => {
    assert.deepEqual(split('应当保存充电记录[1]。\n\n参考资料：\n[1] 充电办法2031.pdf'), [
      '应当保存充电记录[1]。',
    ]);
  });
});

describe('linking a statement', () => {
  it('quotes the closest sentence, and a second one that adds to it', () => {
    assert.deepEqual(quotes('运营者要把充电记录保存好。', [RULES]), ['1 充电站运营者应当保存充电记录。']);
    assert.equal(quotes('运营者要保存充电记录，物业管理单位要检查消防设施。', [RULES]).length, 2);
  });

  it('looks only in the sources that it cites', () => {
    assert.deepEqual(quotes('运营者要保存充电记录[2]。', [RULES, '运营者保存充电记录备查。']), [
      '2 运营者保存充电记录备查。',
    ]);
    assert.deepEqual(verdicts('运营者要保存充电记录[2]。', [RULES, '车位应当标线。']), ['differs']);
  });

  it('links a short claim with a figure', () => {
    assert.deepEqual(verdicts('应在十日内备案[1]。应在五日内备案[1]。'), ['reworded', 'differs']);
  });

  it('quotes a table’s row as it was sent', () => {
    const row = '<tr><td>工业插头</td><td>63 A</td></tr>';
    const [quote] = quotes('工业插头为63 A。', [
      `<table><tr><td>家用插头</td><td>16 A</td></tr>${row}</table>`,
    ]);
    assert.match(quote, /工业插头<\/td><td>63 A/);
    assert.doesNotMatch(quote, /家用/);
  });

  it('quotes the part of a long sentence that the statement is about', () => {
    const [quote] = quotes('雨棚必须能够承受积雪。', [
      `${'场地应当平整，'.repeat(80)}雨棚应当承受积雪，${'照明应当充足，'.repeat(60)}。`,
    ]);
    assert.match(quote, /雨棚应当承受积雪/);
    assert.ok(quote.length <= 302);
  });

  for (const [kind, answer] of Object.entries({
    'a claim that no sentence is close to': '夜间电价享受政府补贴。',
    'a made-up duty behind a true one': '充电站运营者应当保存充电记录，还须购买火灾保险。',
  }))
    it(`does not find ${kind}`, () => assert.deepEqual(verdicts(answer), ['not_found']));

  it('differs where the provision gives the task to another party', () => {
    const [{ problem, message }] = run('消防设施由运营者定期检查。', [RULES]).statements;
    assert.deepEqual([problem, message], ['party', 'Source 1 says "物业管理单位", not "运营者".']);
  });

  it('does not take a party that describes another for the one to apply to', () => {
    const source = '运营者可以向能源主管部门认可的或者市场监管部门授权的检验机构申请计量检定。';
    assert.deepEqual(verdicts('运营者可以向检验机构申请计量检定。', [source]), ['reworded']);
  });

  it('takes a short form for the same party', () => {
    assert.deepEqual(verdicts('消防设施由物业单位定期检查。'), ['reworded']);
  });
});

describe('a statement that names who is punished', () => {
  const fines = ['私拉电线的，由消防机构责令改正；对使用人处五百元罚款，注销其充电账户。'];

  it('does not take that party for the one who acts', () => {
    assert.deepEqual(verdicts('使用人会被罚款500元。使用人将受到500元罚款。', fines), [
      'reworded',
      'reworded',
    ]);
    assert.deepEqual(run('使用人应当责令改正。', fines).statements[0].added, ['使用人应当']);
  });
});

describe('a row that holds little but a figure and a mark', () => {
  const limits = [
    `${RULES}备用发电机组排出的废气应当符合下表的要求，检验机构应当如实记录试验结果。\n\n| 污染物 | 限值(mg/km) |\n|---|---|\n| CO | 500 |\n| NOx | 35 |`,
  ];

  it('is linked to the sentence that has the figure', () => {
    assert.deepEqual(quotes('| 期限 | 来源 |\n|---|---|\n| 10日 | [1] |', [RULES]), [
      '1 运营者应当在十日内备案。',
    ]);
  });

  it('is not in another language for a symbol that a Chinese source has too', () => {
    assert.deepEqual(
      verdicts('| 项目 | 限值 |\n|---|---|\n| CO | 500 mg/km[1] |\n| NOx | 500 mg/km[1] |', limits),
      ['not_checked', 'reworded', 'differs'],
    );
  });

  it('rests on the row that has its number, when its only word heads a column', () => {
    const columns = [
      '| 机组 | CO (mg/km) | NOx (mg/km) |\n|---|---|---|\n| 汽油机 | 500 | 35 |\n| 柴油机 | 700 | 60 |',
    ];
    assert.deepEqual(quotes('NOx：60 mg/km[1]', columns), ['1 柴油机 | 700 | 60']);
    assert.deepEqual(verdicts('- NOx：35 mg/km[1]\n- NOx：700 mg/km[1]', columns), ['reworded', 'differs']);
  });

  it('is no header, though it comes first', () => {
    assert.deepEqual(verdicts('<table><tr><td>运营者备案</td><td>十日[1]</td></tr></table>'), ['reworded']);
    assert.deepEqual(verdicts('| 运营者备案 | 10日内[1] |\n|---|---|'), ['reworded']);
    assert.deepEqual(verdicts('| 事项 | 备案期限[1] |\n|---|---|'), ['not_checked']);
  });
});

describe('a statement that claims nothing', () => {
  for (const [kind, answer] of Object.entries({
    'a heading': '## 充电记录的保存',
    'a lead-in': '运营者的主要义务如下：',
    advice: '建议您咨询当地能源主管部门。',
    'a refusal': '提供的资料中没有提到换电站的要求。',
    'another language': 'Operators have to keep their charging records.',
  }))
    it(`is not checked: ${kind}`, () => assert.deepEqual(verdicts(answer), ['not_checked']));

  it('still has its figures checked', () => {
    assert.deepEqual(verdicts('## 30日内备案\n\nOperators have to file within 20 days.'), [
      'differs',
      'differs',
    ]);
  });

  it('draws no warning for a refusal that repeats the question’s figure', () => {
    const question = 'GB 99999 的期限是多少？';
    assert.deepEqual(run('资料中没有提到 GB 99999。', [RULES], question).warnings, []);
    const { warnings } = run('资料中没有提到 GB 99999，但期限是20日。', [RULES], question);
    assert.deepEqual(
      warnings.map(({ figure }) => figure),
      ['20日'],
    );
  });
});

describe('a statement that takes too much work to compare', () => {
  it('is said to be, and still has its figures looked up', () => {
    const sentence = `${'运营者保存充电记录，'.repeat(100)}。`;
    const { notices, statements } = run(`${sentence}罚款77元，${sentence}记录要保存好。`, [
      sentence.repeat(8),
    ]);
    assert.deepEqual(
      notices.map(({ code }) => code),
      ['statements_not_checked'],
    );
    assert.deepEqual(
      statements.map(({ verdict }) => verdict),
      ['not_checked', 'differs', 'reworded'],
    );
  });
});
