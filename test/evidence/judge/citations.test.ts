import assert from 'node:assert/strict';
import { run, verdictsOf } from './run.ts';

const [CABLE, PLUG, DOOR] = [
  '电缆的弯曲半径应不小于90 mm',
  '插头的弯曲半径应不小于45 mm',
  '柜门应能承受300 N的拉力',
];
const title = 'GB 91111-2021 示例充电柜';
const STANDARD = [
  { title, text: `4.3.1 ${CABLE}。\n4.3.2 ${PLUG}。`, section_title: '4.3 弯曲半径' },
  { title, text: `${DOOR}。`, section_title: '4.6.1 柜门' },
];
const problemsOf = (...args: Parameters<typeof run>) =>
  run(...args).statements.map(({ verdict, problem }) => problem ?? verdict);
const marksOf = (answer: string, sources) =>
  run(answer, sources).display.marks.map((mark) => [
    answer.slice(mark.start, mark.end),
    mark.label,
    ...mark.sources,
  ]);

describe("a clause's number", () => {
  it("is read in the backend's style, whose headings and advice claim nothing", () => {
    const answer = `【结论】\n【条款依据】\n- 【条款4.3.1】${CABLE}（相关性: 高）\n- 【条款4.6.1】${DOOR}。（相关性: 中，score 0.61）\n\n【合规建议】\n1. 在量产前安排一轮摸底。`;
    const { statements, warnings, marks, display } = run(answer, STANDARD);
    assert.deepEqual(
      statements.map(({ verdict }) => verdict),
      ['not_checked', 'not_checked', 'linked', 'linked', 'not_checked', 'not_checked'],
    );
    assert.deepEqual(
      [warnings, marks.map(({ sources }) => sources), display.statements.length],
      [[], [[1], [2]], 3],
    );
  });

  it('covers the words after it, also on a shared line', () => {
    assert.deepEqual(
      verdictsOf(`【条款4.3.1】${CABLE}。【条款4.3.2】${PLUG}。${DOOR}【条款4.6.1】。`, STANDARD),
      ['linked', 'linked', 'linked'],
    );
  });

  it('may be a parent, or one of several', () => {
    assert.deepEqual(verdictsOf(`【条款4.3】${CABLE}。\n【条款4.3.1、4.3.2】${PLUG}。`, STANDARD), [
      'linked',
      'linked',
    ]);
  });

  for (const answer of [
    `【条款4.3.2】${CABLE}。`,
    `【条款4.3.1】${DOOR}。`,
    '【条款4.3.2】电缆弯曲半径不得低于90 mm。',
    `4.3.2 ${CABLE}。`,
  ])
    it(`differs if it is a neighbour's: ${answer}`, () =>
      assert.deepEqual(problemsOf(answer, STANDARD), ['mark']));

  it('is warned of if no source has it', () => {
    const { statements, warnings } = run(`【条款9.9.1】${CABLE}。`, STANDARD);
    assert.deepEqual(
      [statements[0].verdict, warnings.map(({ code }) => code)],
      ['differs', ['dangling_citation']],
    );
  });

  it('leads to the standard that has the words, where two have that number', () => {
    const other = { title: 'GB 92222 示例座椅', text: '4.3.1 头枕高度应不低于700 mm。' };
    assert.deepEqual(marksOf(`【条款4.3.1】${CABLE}。`, [other, ...STANDARD]), [
      ['【条款4.3.1】', '条款4.3.1', 2],
    ]);
  });
});

describe("a document's article", () => {
  const KEEP = '运营者应当保存充电记录';
  const LAWS = [
    { title: '充电设施条例', text: `第十七条 ${KEEP}。\n第十八条 违反本条例第十七条规定的，责令改正。` },
    { title: '电网接入办法', text: '第十七条 电网企业应当公开接入流程。' },
  ];

  it('is a mark', () =>
    assert.deepEqual(marksOf(`根据《充电设施条例》第17条，${KEEP}。`, LAWS), [
      ['《充电设施条例》第17条', '《充电设施条例》第17条', 1],
    ]));

  it('differs if it is the right article of the wrong law', () => {
    assert.deepEqual(
      problemsOf(`根据《电网接入办法》第十七条，${KEEP}。根据《电网接入办法》，${KEEP}。`, LAWS),
      ['document', 'document'],
    );
  });

  it('cites for the lines below it', () => {
    assert.deepEqual(problemsOf('《充电设施条例》第十七条规定：\n> 电网企业应当公开接入流程。', LAWS), [
      'not_checked',
      'document',
    ]);
  });

  it('is no citation where the provision itself refers to it', () => {
    assert.deepEqual(verdictsOf('违反本条例第十七条规定的，责令改正。', LAWS), ['linked']);
  });

  it('is not linked with an item that the provision does not stand in', () => {
    assert.deepEqual(verdictsOf(`根据第十七条第（三）项，${KEEP}。`, LAWS), ['reworded']);
  });

  it('is compared with its mark in any language', () => {
    const sources = ['第三条 运营者应当保存充电记录。', '第八条 禁止私拉电线。'];
    assert.deepEqual(problemsOf('Article 8 says that operators keep their records [1].', sources), ['mark']);
  });
});

describe('a URI', () => {
  const uri = run('', STANDARD).sources[1].uri;
  const draft = (text: string) => run(text, STANDARD, '', 'draft');

  for (const [mark, label] of [
    [`[${uri}]`],
    [`（${uri}）`],
    [`[7](${uri})`],
    [`[GB 91111](${uri})`, 'GB 91111'],
  ]) {
    it(`cites its source as ${mark.replace(uri, 'URI')}`, () => {
      const { statements, warnings, display } = draft(`${DOOR}${mark}。`);
      assert.deepEqual([statements[0].verdict, warnings], ['linked', []]);
      assert.deepEqual(marksOf(`${DOOR}${mark}。`, STANDARD), [[mark, label, 2]]);
      assert.equal(display.statements[0].words!.text, `${DOOR}${label ?? ''}[2]。`);
    });
  }

  it('differs where the words are in another source', () =>
    assert.equal(draft(`${CABLE}[${uri}]。`).statements[0].problem, 'mark'));
});
