import assert from 'node:assert/strict';
import fc from 'fast-check';
import { compare } from '../../lib/changes/compare.ts';
import { seededRandom } from '../support/random.ts';
import { seeded } from '../support/seed.ts';

const RULES = { doc_id: 'recall-2019', doc_title: '示例车辆召回办法（2019）' };
const NEWER = { doc_id: 'recall-2026', doc_title: '示例车辆召回办法（2026年修订）' };
const KEEP = '第九条 生产者应当保存车辆的检验记录，保存期不得少于十年。';
const FILE = '第十六条 生产者应当自确认缺陷之日起十个工作日内提交召回计划。';

const sourcesOf = (passages) =>
  [passages].flat().map((passage, i) => ({
    n: i + 1,
    uri: `regulations://source/${String(i + 1).padStart(20, '0')}`,
    sha256: '',
    ...RULES,
    ...(typeof passage === 'string' ? { text: passage } : passage),
  }));
const changesOf = (old, later, answer = '') =>
  compare({ old: { kind: 'draft', question: '', answer, sources: sourcesOf(old) }, later: sourcesOf(later) });
const fateOf = (old, later) => changesOf(old, later).sources[0];
const edits = ({ diff = [] }: any) =>
  diff.flatMap(({ text, change }) => (change ? (change === 'added' ? '+' : '-') + text.trim() : []));

/** One article of invented words, with the stock phrases that real ones repeat. */
function article(seed: string, length = 2000) {
  const random = seededRandom(seed);
  const word = () => String.fromCodePoint(0x5000 + random.below(900), 0x5000 + random.below(900));
  const clause = () =>
    random.pick(['生产者应当', '主管部门可以', '']) +
    Array.from({ length: 3 + random.below(6) }, word).join('');
  let text = '第五条 ';
  while (text.length < length) text += `${clause()}，${clause()}。`;
  return text;
}

/** As the backend cuts: 600 characters that overlap by 80. The first piece may be shorter, after a new index. */
function piecesOf(text: string, first = 600) {
  const pieces: any[] = [];
  for (let start = 0, end = first; ; start = end - 80, end = start + 600) {
    pieces.push({ text: text.slice(start, end), clause: '第五条' });
    if (end >= text.length) return pieces;
  }
}

describe('a passage, compared with later records', () => {
  const cases: [title: string, old: unknown, later: unknown, state: string, edits?: string[]][] = [
    ['comes back as it was', KEEP, [FILE, KEEP], 'same'],
    [
      'has other spacing, widths and markup',
      KEEP,
      '<p>**第九条**  生产者应当保存车辆的\n检验记录,保存期不得少于十年。</p>',
      'same',
    ],
    ['now stands between other clauses', KEEP, `第八条 本办法适用于示例车辆。\n${KEEP}\n${FILE}`, 'same'],
    ['now ends its chapter', KEEP, `${KEEP}\n第三章 召回的实施\n${FILE}`, 'same'],
    ['now has its number in the text', { text: KEEP.slice(4), clause: '第九条' }, KEEP, 'same'],
    ['comes back as one passage for each clause', `${KEEP}\n${FILE}`, [FILE, KEEP], 'same'],
    [
      'was cut inside the clauses around it',
      `记录。\n${KEEP}\n第十六条 生产者应当自确`,
      `第八条 应有记录。\n${KEEP}\n${FILE}计划应当公开。`,
      'same',
    ],
    ['stands unchanged in a newer edition', KEEP, { ...NEWER, text: KEEP }, 'same'],
    ['has another figure', KEEP, KEEP.replace('十年', '十五年'), 'changed', ['-十', '+十五']],
    [
      'has another decimal',
      '5.2 The gap must not exceed 0.35 mm at any point.',
      '5.2 The gap must not exceed 0.30 mm at any point.',
      'changed',
      ['-0.35', '+0.30'],
    ],
    [
      'has a unit in another case',
      '5.2 发射功率不应大于 5 mW，测量按附录进行。',
      '5.2 发射功率不应大于 5 MW，测量按附录进行。',
      'changed',
      ['-mW', '+MW'],
    ],
    [
      'has its last figure made longer',
      '示例车辆的噪声限值为 7',
      '示例车辆的噪声限值为 75。另有规定的除外。',
      'changed',
    ],
    [
      'has a value moved to another column',
      '| 阶段 | 甲 | 乙 |\n|-|-|-|\n| 第一阶段 | | 60 |\n| 末 | 1 | 2 |',
      '| 阶段 | 甲 | 乙 |\n|-|-|-|\n| 第一阶段 | 60 | |\n| 末 | 1 | 2 |',
      'changed',
    ],
    ['gained an exception', KEEP, `${KEEP}进口车辆除外。\n${FILE}`, 'changed', ['+进口车辆除外。']],
    ['gained a qualifier in front', KEEP.slice(4), `境内${KEEP.slice(4)}`, 'changed', ['+境内']],
    ['lost a sentence', `${KEEP}进口车辆除外。`, KEEP, 'changed', ['-进口车辆除外。']],
    [
      'lost the clause in its middle',
      `${KEEP}\n第十条 记录可以是电子的。\n${FILE}`,
      `${KEEP}\n${FILE}`,
      'changed',
    ],
    ['was written anew', KEEP, '第九条 档案由主管部门统一管理。', 'changed'],
    [
      'was amended in a newer edition',
      KEEP,
      { ...NEWER, text: KEEP.replace('十年', '五年') },
      'changed',
      ['-十', '+五'],
    ],
    [
      'is still there, beside an amended edition',
      KEEP,
      [KEEP, { ...NEWER, text: KEEP.replace('十年', '五年') }],
      'changed',
    ],
    ['is still there, beside a second wording', KEEP, [KEEP, KEEP.replace('十年', '五年')], 'changed'],
    [
      'was amended in a standard that has a new name',
      { doc_title: 'GB 9999—2017 示例条件', text: KEEP },
      { doc_id: 'x', doc_title: 'GB9999-2026 示例技术规范.pdf', text: KEEP.replace('十年', '五年') },
      'changed',
    ],
    [
      'was renumbered',
      KEEP,
      ['第九条 档案由主管部门统一管理。', KEEP.replace('九', '十一')],
      'changed',
      ['-九', '+十一'],
    ],
    [
      'was renumbered and amended',
      KEEP,
      { ...NEWER, text: KEEP.replace('九', '十一').replace('十年', '五年') },
      'changed',
      ['-九', '+十一', '-十', '+五'],
    ],
    [
      'was amended, while its twin was not',
      { text: KEEP.slice(4), clause: '5.1' },
      [
        { text: KEEP.slice(4), clause: '6.1' },
        { text: KEEP.slice(4).replace('十', '五'), clause: '5.1' },
      ],
      'changed',
    ],
    ['is marked as repealed', KEEP, { text: KEEP, status: '已废止' }, 'not_in_force'],
    [
      'is repealed, though a newer edition has its words',
      KEEP,
      [
        { ...NEWER, text: KEEP },
        { text: KEEP, status: 'superseded' },
      ],
      'not_in_force',
    ],
    [
      'is in a document that another passage shows as repealed',
      KEEP,
      { text: FILE, status: '已废止' },
      'not_in_force',
    ],
    [
      'is in force, beside an edition that is not',
      KEEP,
      [KEEP, { doc_id: 'x', text: KEEP.replace('十年', '五年'), status: '已废止' }],
      'same',
    ],
    [
      'is marked as repealed in its title',
      KEEP,
      { doc_title: `${RULES.doc_title}（已废止）`, text: KEEP },
      'not_in_force',
    ],
    [
      'comes back in two wordings, with its number in a field',
      { text: KEEP.slice(4), clause: '第九条' },
      [KEEP, KEEP.replace('十年', '五年')].map((text) => ({ text: text.slice(4), clause: '第九条' })),
      'changed',
    ],
    ...[
      ['UN R89 01 series', 'UN R89 02 series', 'changed'],
      ['UN R89 Rev.9', 'UN R89 Rev.10', 'changed'],
      ['UN R89 Rev.3', 'UN R89 Rev.2', 'not_returned'],
      ['Regulation (EU) 2018/858', 'Regulation (EU) 2019/858', 'not_returned'],
      ['GB 7258—2017', 'GB 7258—2026（征求意见稿）', 'not_returned'],
    ].map(([was, now, state]): (typeof cases)[number] => [
      `was in ${was}, and has other words in ${now}`,
      { doc_title: was, text: KEEP },
      { doc_id: 'x', doc_title: now, text: KEEP.replace('十年', '五年') },
      state,
    ]),
    ['is missing', KEEP, FILE, 'not_returned'],
    ['has no text to compare', '', '', 'not_returned'],
    ['is missing, as is any other', KEEP, [], 'not_returned'],
    [
      'has only a sibling come back',
      '5.2.1 近光灯的离地高度不应大于 1200 mm。',
      '5.2.2 远光灯的离地高度不应大于 1500 mm。',
      'not_returned',
    ],
    [
      'has its words only in another law',
      KEEP,
      { doc_id: 'x', doc_title: '示例船舶召回办法', text: KEEP },
      'not_returned',
    ],
    [
      'has only an older edition come back',
      KEEP,
      { doc_id: 'x', doc_title: '示例车辆召回办法（2012）', text: KEEP.replace('十年', '五年') },
      'not_returned',
    ],
    ['has only one of its clauses come back', `${KEEP}\n${FILE}`, KEEP, 'not_returned'],
  ];
  for (const [title, old, later, state, expected] of cases) {
    it(`is ${state} if it ${title}`, () => {
      const fate = fateOf(old, later);
      assert.equal(fate.state, state);
      if (expected) assert.deepEqual(edits(fate), expected);
    });
  }

  it('is the same if two editions come back as they did before', () => {
    const both = [KEEP, { ...NEWER, text: KEEP.replace('十年', '五年') }];
    assert.deepEqual(
      changesOf(both, both).sources.map(({ state }) => state),
      ['same', 'same'],
    );
  });

  it('gives the new text, and how each record cites it', () => {
    const text = KEEP.replace('十年', '五年');
    const { n, text: given, before, now } = fateOf({ text: KEEP, page: 3 }, { ...NEWER, text, page: 4 });
    assert.deepEqual(
      [n, given, before.title, before.page, now?.title, now?.page],
      [1, text, RULES.doc_title, '3', NEWER.doc_title, '4'],
    );
  });
});

describe('a piece of a long article', () => {
  const cuts = fc.record({
    seed: fc.nat(),
    piece: fc.nat(2),
    first: fc.integer({ min: 120, max: 600 }),
    at: fc.nat(599),
  });
  const holds = (check) =>
    fc.assert(
      fc.property(cuts, ({ seed, ...cut }) => check({ ...cut, text: article(String(seed)) })),
      seeded(40),
    );

  it('is the same wherever the article is cut now', () =>
    holds(({ text, piece, first }) => {
      assert.equal(fateOf(piecesOf(text)[piece], piecesOf(text, first).reverse()).state, 'same');
    }));

  it('is not changed by the other pieces, nor by a part of itself', () =>
    holds(({ text, piece, first }) => {
      const old = piecesOf(text)[piece];
      assert.equal(fateOf(old, piecesOf(text).toSpliced(piece, 1)).state, 'not_returned');
      if (piece > 0) assert.notEqual(fateOf(old, piecesOf(text, first)[piece]).state, 'changed');
    }));

  it('is changed by any one character of its own, wherever the article is cut now', () =>
    holds(({ text, piece, first, at }) => {
      const index = piece * 520 + Math.max(at, 4);
      const amended = `${text.slice(0, index)}改${text.slice(index + 1)}`;
      const fate = fateOf(piecesOf(text)[piece], piecesOf(amended, first));
      assert.deepEqual(edits(fate), [`-${text[index]}`, '+改']);
      assert.ok(
        amended.includes(fate.text!) && fate.text!.includes('改') && fate.text!.length < amended.length,
      );
    }));

  it('is changed if its clause gained a sentence that pushed it past one piece', () => {
    for (const text of [article('full', 480), article('overlong', 700)])
      assert.equal(fateOf(text, piecesOf(text + article('more', 200).slice(4))).state, 'changed');
  });
});

describe('the statements of a record, checked again', () => {
  const [SAYS_KEEP, SAYS_FILE] = [KEEP.slice(4), FILE.slice(5)];
  const DRAFT = `${SAYS_FILE}[2]\n\n${SAYS_KEEP}[1]`;
  const verdictsOf = ({ statements }) =>
    statements.map(({ before, verdict, worse }) => [before, verdict, worse]);

  it('come with the worse first, each mark following its passage to its new place', () => {
    const changes = changesOf(
      [KEEP, FILE],
      [FILE, { ...NEWER, text: KEEP.replace('十年', '十五年') }],
      DRAFT,
    );
    assert.deepEqual(verdictsOf(changes), [
      ['linked', 'differs', true],
      ['linked', 'linked', undefined],
    ]);
    const [{ start, end, evidence, shown }] = changes.statements;
    assert.ok(changes.answer.slice(start, end).startsWith(SAYS_KEEP.slice(0, -1)));
    assert.deepEqual([evidence[0].source, evidence[0].quote.includes('十五年')], [1, true]);

    const { doubtful, statements, sources } = changes.display;
    assert.deepEqual(
      [doubtful?.[0], statements[shown!].verdict, sources[0].title],
      [shown, 'differs', NEWER.doc_title],
    );
    assert.match(sources[0].text!.slice(...statements[shown!].links[0].place), /十五年/);
  });

  it('are not checked, and draw no warning, if their passage was not returned', () => {
    const changes = changesOf([KEEP, FILE], FILE, DRAFT);
    assert.deepEqual(verdictsOf(changes), [
      ['linked', 'not_checked', true],
      ['linked', 'linked', undefined],
    ]);
    assert.deepEqual([changes.warnings, changes.display.flags, changes.statements[0].evidence], [[], [], []]);
    assert.deepEqual([changes.display.counts.not_checked, changes.display.counts.linked], [1, 1]);
  });

  it('follow a citation by clause number or by URI', () => {
    const [old, uri] = [`5.2.1 ${SAYS_KEEP}`, sourcesOf(KEEP)[0].uri];
    for (const draft of [`${SAYS_KEEP}【条款5.2.1】`, `${SAYS_KEEP}[${uri}]`]) {
      const amended = changesOf(old, [FILE, { ...NEWER, text: old.replace('十年', '五年') }], draft);
      assert.deepEqual(
        [verdictsOf(amended), amended.statements[0].problem],
        [[['linked', 'differs', true]], 'figure'],
      );
      const missing = changesOf([old, FILE], FILE, draft);
      assert.deepEqual([verdictsOf(missing), missing.warnings], [[['linked', 'not_checked', true]], []]);
    }
  });

  it('are not checked if only another part of their passage came back', () => {
    const changes = changesOf(`${KEEP}\n${FILE}`, KEEP.replace('十年', '五年'), DRAFT.replace('[2]', '[1]'));
    assert.deepEqual(
      changes.statements.map(({ verdict }) => verdict),
      ['differs', 'not_checked'],
    );
  });

  it('hear of each passage that they cite, and of each piece of their clause', () => {
    const other = { doc_id: 'x', doc_title: '示例船舶召回办法', text: KEEP };
    const stateOf = (old, later, marks) => changesOf(old, later, SAYS_KEEP + marks).statements[0].state;
    assert.equal(stateOf([KEEP, other], [KEEP, { ...other, status: '已废止' }], '[1][2]'), 'not_in_force');
    assert.equal(stateOf([KEEP, other], [KEEP, { ...other, status: '已废止' }], '[1]'), 'same');
    const proviso = (kind) => ({ clause: '第九条', text: `前款规定不适用于出口到其他国家和地区的${kind}。` });
    assert.equal(stateOf([KEEP, proviso('挂车')], [KEEP, proviso('客车')], '[1]'), 'changed');
  });

  it('are not said to be in another language because a passage is missing', () => {
    const english = { doc_id: 'x', doc_title: 'Example Rules', text: 'The maker shall keep the records.' };
    assert.deepEqual(changesOf([KEEP, FILE, english], english, DRAFT).notices, []);
  });

  it('are never linked to a passage that is not in force', () => {
    const changes = changesOf([KEEP, FILE], [{ text: KEEP, status: '已废止' }, FILE], DRAFT);
    assert.deepEqual(verdictsOf(changes), [
      ['linked', 'not_checked', true],
      ['linked', 'linked', undefined],
    ]);
    assert.deepEqual(
      changes.display.statements.map(({ verdict }) => verdict),
      ['linked', 'not_checked'],
    );
    assert.deepEqual(
      changes.notices.map(({ code, source }) => [code, source]),
      [['source_not_in_force', 1]],
    );
    assert.equal(changes.display.sources[0].status, '已废止');
  });
});
