import assert from 'node:assert/strict';
import { exportWorkbook } from '../../../lib/view/workbook/workbook.ts';
import { toXlsx } from '../../../lib/view/workbook/xlsx.ts';
import { ENGLISH, recordOf, withVerdicts } from '../samples.ts';
import { sheetsOf } from './sheets.ts';

const [SHA256, URL] = ['ab'.repeat(32), 'https://rules.example.com/records/record-one'];
const workbookOf = async (record, language: any = 'en') =>
  sheetsOf(await exportWorkbook({ record, sha256: SHA256, url: URL, language }));
function written(display = {}) {
  const given = withVerdicts();
  return { ...recordOf(ENGLISH), ...given.result, display: { ...given.display, ...display } };
}

describe('the workbook', () => {
  it('sets each statement beside its provision, under a frozen header with filters', async () => {
    const [{ rows, attributesOf }] = await workbookOf(written());
    assert.deepEqual(rows[0], [
      'No.',
      'Statement',
      'The source’s words',
      'Verdict',
      'What differs',
      'Document',
      'Clause',
      'Page',
      'Your review',
    ]);
    assert.deepEqual(rows[2], [
      '2',
      '安装高度不得低于500 mm。',
      '4.2 近光灯\n应符合下列要求：\n离地高度不得低于500 mm，越野车除外。',
      'Reworded: compare the two',
      'Added: “安装”\nLeft out: “离地”, “越野车除外”',
      '[1] 示例灯具规范',
      '4.2',
      '',
      '',
    ]);
    assert.match(rows[5][4], /figure.*\nHere: “四只”/);
    assert.deepEqual(
      [rows.length, attributesOf('autoFilter').ref, attributesOf('pane').ySplit],
      [8, 'A1:I8', '1'],
    );
  });

  it('does not word the older check’s closest sentence as a pass', async () => {
    const [{ rows, name }] = await workbookOf(written({ v: 1 }), 'zh-CN');
    assert.deepEqual([name, rows[1][3]], ['逐句比对', '最接近的原文（旧版比对）']);
  });

  it('has the whole passages with their hashes, and the record’s id, link and hash', async () => {
    const record = recordOf(ENGLISH);
    const [, { rows }] = await workbookOf(record);
    const hashes = new Map(rows.map(([, text, hash]) => [text, hash]));
    for (const { text, sha256 } of record.sources) assert.equal(hashes.get(text), sha256);
    for (const fact of [record.question, record.id, URL, SHA256]) assert.ok(hashes.has(fact), fact);
  });

  it('says beside a statement that its source is old, and leaves out a draft’s questions', async () => {
    const notices = [{ code: 'old_source', source: 1, date: '2026-01-02', message: '' }];
    const questions = [{ question: 'a private question', top_k: 5, sources: [1] }];
    const sheets = await workbookOf({ ...written(), kind: 'draft', notices, questions });
    assert.match(sheets[0].rows[1][4], /2026-01-02/);
    assert.doesNotMatch(JSON.stringify(sheets), /private/);
  });

  for (const [kind, rowOf, rule] of [
    ['pasted', (cells) => cells.join('\t'), []],
    ['Markdown', (cells) => `| ${cells.join(' | ')} |`, ['|---|---|---|']],
  ] as any) {
    it(`keeps the rows and columns of a ${kind} table, with ours on the right`, async () => {
      const table = [
        ['No.', 'Duty', 'Owner'],
        ['1', 'The maker must keep each test record for at least 3 years [2].', ''],
        ['2', '=1+1', 'Li'],
      ];
      const answer = [rowOf(table[0]), ...rule, ...table.slice(1).map(rowOf)].join('\n');
      const [{ rows }] = await workbookOf(recordOf({ ...ENGLISH, kind: 'draft', answer }));
      assert.deepEqual(
        rows.map((row) => row.slice(0, 3)),
        table,
      );
      assert.deepEqual([rows[0][4], rows[1][4]], ['Verdict', 'Differs from the source']);
      assert.match(rows[1][3], /at least 5 years/);
    });
  }

  it('draws a citation by URI as a number', async () => {
    const { uri } = recordOf(ENGLISH).sources[1];
    const duty = 'The maker must keep each test record for at least 5 years';
    for (const answer of [`${duty} [${uri}].`, `No.\tDuty\n1\t${duty} [${uri}].`]) {
      const sheets = await workbookOf(recordOf({ ...ENGLISH, kind: 'draft', answer }));
      assert.equal(sheets[0].rows[1][1], `${duty} [2].`);
      assert.doesNotMatch(JSON.stringify(sheets), /regulations:/);
    }
  });

  it('has a row for a statement that a long text’s display leaves out', async () => {
    const record = recordOf(ENGLISH);
    const [whole] = await workbookOf(record);
    const statements = record.display.statements.slice(0, -1);
    const [cut] = await workbookOf({ ...record, display: { ...record.display, statements } });
    assert.match(cut.rows.at(-1)![1], /every spring/);
    assert.ok(cut.rows.length >= whole.rows.length);
  });
});

describe('a cell', () => {
  const columnOf = async (texts) =>
    sheetsOf(await toXlsx([{ name: 'a', widths: [9], rows: texts.map((text) => [text]) }]))[0].rows.flat();

  it('is the text that it was given', async () => {
    const texts = [
      '=1+1',
      '+86',
      '@a',
      '007',
      '1/2',
      ' a ',
      '<b>&amp;',
      '_x0041_',
      'a\x01\x7f\uFFFF\ud800b𠮷',
    ];
    assert.deepEqual(await columnOf(texts), texts);
  });

  it('survives what the library cannot write', async () => {
    assert.deepEqual(await columnOf(['constructor', '__proto__', '1\uFFFD5']), [
      'constructor ',
      '__proto__ ',
      '1□5',
    ]);
  });

  it('keeps Word’s line break as a line break', async () => {
    assert.deepEqual(await columnOf(['1\v2\r\n3']), ['1\n2\n3']);
  });

  it('continues in the next row past Excel’s limits, between characters', async () => {
    const [long, tall] = ['𠮷'.repeat(20_000), 'a\n'.repeat(300)];
    const cells = await columnOf([long, tall, 'next']);
    assert.deepEqual(
      cells.map(({ length }) => length),
      [32_766, 7234, 506, 94, 4],
    );
    assert.equal(cells.join(''), `${long}${tall}next`);
  });
});
