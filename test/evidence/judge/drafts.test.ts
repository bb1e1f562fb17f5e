import assert from 'node:assert/strict';
import { draftMarkdown, examine, resultMarkdown } from '../../../lib/evidence/index.ts';
import { run } from './run.ts';

const RULES = [
  '第三条 运营者应当保存充电记录，保存期不得少于六年。',
  '第五条 运营者应当自发现故障之日起十五日内报告。逾期未报告的，对每个场站处五千元罚款。',
];
const draft = (text: string) => run(text, RULES, '', 'draft');
const seen = ({ statements, warnings }) => [
  ...statements.map(({ verdict }) => verdict),
  ...warnings.map(({ figure }) => figure),
];
const resultOf = (kind, answer: string): any =>
  examine({
    kind,
    question: '',
    reply: { answer, sources: RULES.map((text) => ({ text, fields: [] })) },
    maxChars: 9000,
  }).result;

describe("a draft's own facts", () => {
  it('are not found, and draw no warning', () => {
    assert.deepEqual(seen(draft('上月共收到37起投诉。改造预算为45万元，9月30日前完工。')), [
      'not_found',
      'not_found',
    ]);
  });

  it("may name the company's own rules and departments, or count what a provision speaks of", () => {
    for (const text of [
      '法规部已于2月8日收到整改报告。',
      '按公司标准，审批大约需要20天。',
      '保存充电记录的运营者有37家。',
    ])
      assert.deepEqual(seen(draft(text)), ['not_found'], text);
  });

  for (const [text, figure] of [
    ['运营者应当配备37名安全员。', '37名'],
    ['逾期最高罚款200万元。', '200万元'],
    ['改造预算为45万元[1]。', '45万元'],
    ['充电记录保存3年。', '3年'],
    ['The budget is 45 million yuan.', '45 million yuan'],
  ])
    it(`are not ${text}`, () => assert.deepEqual(seen(draft(text)), ['differs', figure]));

  it("are none in the backend's answer", () =>
    assert.deepEqual(seen(run('上月共收到37起投诉。', RULES)), ['differs', '37']));

  it('may be a date computed from a period, or a worked example', () => {
    assert.deepEqual(seen(draft('3月1日发现故障，运营者应当在3月16日前报告[2]。')), ['reworded']);
    assert.deepEqual(seen(draft('例如4个场站逾期未报告，合计罚款2万元[2]。')), ['reworded']);
    assert.deepEqual(seen(draft('例如4个场站逾期未报告，合计罚款3万元[2]。')), ['differs', '3万元']);
  });
});

describe("a draft's table", () => {
  const rows = [
    ['序号', '要求', '依据', '完成日期'],
    ['11', '运营者应当保存充电记录，保存期不得少于6年', '[1]', ''],
    ['12', '运营者应当自发现故障之日起30日内报告', '[2]', '2031-05-04'],
    ['13', '"记录"要保存,\n至少六年', '[1]', ''],
  ];
  const quoted = (cell: string) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const forms = {
    Markdown: rows
      .map((row, i) => `| ${row.join(' | ').replace('\n', '<br>')} |\n${i ? '' : '|---|---|---|---|\n'}`)
      .join(''),
    'cells from Excel': rows.map((row) => `${row.map(quoted).join('\t')}\r\n`).join(''),
    CSV: `\ufeff${rows.map((row) => row.map(quoted).join(',')).join('\n')}`,
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`as ${form} has one statement for each row, and no figure in its own columns`, () => {
      const checked = draft(text);
      assert.deepEqual(seen(checked), ['not_checked', 'linked', 'differs', 'reworded', '30日']);
      const [table] = checked.display.tables!;
      assert.deepEqual(
        table.rows.map(({ cells, header }) => [header, ...cells.map((cell) => cell.text)]),
        rows.map((row, i) => [i === 0 || undefined, ...row.map((cell) => cell.replace('\n', ' '))]),
      );
    });
  }

  it('may have blank rows and merged cells', () => {
    const checked = draft('序号\t要求\t负责人\n1\t运营者应当保存充电记录\t张\n\t\t\n\t保存期不得少于9年\t\n');
    assert.deepEqual(seen(checked), ['not_checked', 'reworded', 'differs', '9年']);
    assert.deepEqual(
      checked.display.tables!.map(({ rows }) => rows.length),
      [4],
    );
  });

  it("has own facts in its remarks, but not in a column of the law's deadlines", () => {
    const row = (header: string, cell: string) =>
      seen(draft(`要求\t${header}\n运营者应当报告故障\t${cell}`)).slice(1);
    assert.deepEqual([row('备注', '见附件3'), row('完成期限', '2031年3月1日')], [['reworded'], ['reworded']]);
    assert.deepEqual(row('完成时限', '45日'), ['differs', '45日']);
    assert.deepEqual(row('备注', '逾期罚款9万元'), ['differs', '9万元']);
  });

  it("is not Word's bullets, which are items", () => {
    assert.deepEqual(
      seen(draft('\uf0b7\t运营者应当保存充电记录，保存期不得少于6年\v\uf0b7\t运营者应当在3日内报告\n')),
      ['linked', 'differs', '3日'],
    );
  });

  it('is not a list from Word, nor prose with commas', () => {
    for (const text of [
      '1.\t运营者应当保存充电记录\r\n2.\t运营者应当及时报告',
      'First, keep the records.\nSecond, report faults.',
      '"Keep them\n\tfor years',
    ])
      assert.equal(draft(text).display.tables, undefined, text);
  });
});

describe('the text half', () => {
  const REWORDED = '运营者应当保存充电视频，保存期不得少于六年[1]。';

  it('of a search gives the differing words of the five most doubtful statements, and no quote', () => {
    const slight = Array.from('甲乙丙丁戊己', (word) => `运营者应当${word}保存充电记录[1]。`).join('');
    const lines = resultMarkdown(
      resultOf('answer', `${slight}对每个场站及其法定代表人处五千元罚款[2]。`),
    ).match(/^ *- .*/gm)!;
    assert.equal(lines.length, 5);
    assert.equal(lines[0], '- reworded [2]: adds "及其法定代表人"; omits "逾期未报告的"');
  });

  it('of a draft quotes the provision of a reworded statement, and of one in another language', () => {
    const result = resultOf('draft', `${REWORDED}\nOperators must report within 15 days.`);
    assert.deepEqual(
      result.notices.map(({ code }) => code),
      ['other_language'],
    );
    assert.match(
      draftMarkdown(result),
      /adds "视频"; omits "记录"\n {2}- Source \[1\] says: "第三条.*\n- other language: .*\n {2}- Source \[2\] says: "第五条/,
    );
  });
});
