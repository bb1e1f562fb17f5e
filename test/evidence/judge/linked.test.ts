import assert from 'node:assert/strict';
import fc from 'fast-check';
import { seeded } from '../../support/seed.ts';
import { type Given, run, verdictsOf } from './run.ts';

const oneOf = (words: string) => fc.constantFrom(...words.split('|'));
const last = (answer: string, sources: Given[]) => run(answer, sources, '', 'draft').statements.at(-1)!;

describe('a provision that is quoted', () => {
  const rule = fc.record({
    condition: oneOf('未经验收的，|擅自改装充电桩的，|电缆温度超过60℃时，'),
    qualifier: oneOf('公共|高速公路|换电'),
    party: oneOf('场站的运营者|设施的所有人'),
    action: oneOf('收取停车费用|对外提供充电服务|拆除计量装置'),
    tail: oneOf('|，但是经主管部门同意的除外'),
    first: fc.integer({ min: 2, max: 5 }),
    second: fc.integer({ min: 6, max: 9 }),
    cite: oneOf('%[2]|%（来源2）|【条款第九条】%（相关性: 高）|根据《充电设施条例》第九条，%'),
  });
  type Rule = typeof rule extends fc.Arbitrary<infer T> ? T : never;
  const ban = ({ condition, qualifier, party, action, tail }: Rule) =>
    `${condition}${qualifier}${party}不得${action}${tail}`;
  const fines = (firm: number, person: number) => `对单位处${firm}万元罚款，对个人处${person}千元罚款`;
  const periods = (a: number, b: number) => `新建场站的，应当在${a}日内备案；改建场站的，应当在${b}日内备案`;

  function verdictOf(given: Rule, words: string) {
    const { first, second, cite } = given;
    const text = `第九条 ${ban(given)}。${fines(first, second)}。\n${periods(first, second)}。`;
    const sources = ['第八条 运营者应当公示充电价格。', text].map((each) => ({
      title: '充电设施条例',
      text: each,
    }));
    const answer = `${cite.replace('%', words)}。`;
    const { statements } = run(answer, sources);
    for (const { text: own = '', added = [], left_out = [], evidence } of statements) {
      assert.ok(added.every((part) => part && own.includes(part)));
      assert.ok(
        left_out.every(
          (part) => part && evidence.some(({ source }) => sources[source - 1].text.includes(part)),
        ),
      );
      assert.ok(evidence.every(({ source, quote }) => quote && sources[source - 1].text.includes(quote)));
    }
    assert.equal(statements.length, 1, answer);
    return statements[0].verdict;
  }

  it('whole, with its own citation, is linked', () => {
    fc.assert(
      fc.property(rule, (given) => {
        for (const words of [
          ban(given),
          fines(given.first, given.second),
          periods(given.first, given.second),
        ])
          assert.equal(verdictOf(given, words), 'linked', words);
      }),
      seeded(40),
    );
  });

  const changes: Record<string, (given: Rule, at: number, word: string) => string> = {
    'a word is added': (given, at, word) => ban(given).slice(0, at) + word + ban(given).slice(at),
    'a label is added': (given, _, word) => `**${word}**：${ban(given)}`,
    'a negation is taken out': (given) => ban(given).replace('不得', '得'),
    'a qualifier is taken out': (given) => ban({ ...given, qualifier: '' }),
    'a condition is taken out': (given) => ban({ ...given, condition: '' }),
    'two conditions are crossed': ({ first, second }) => periods(second, first),
    'two clauses are spliced': ({ second }) => `对单位处${second}千元罚款`,
    'a condition is given the next rule': ({ second }) => `新建场站的，应当在${second}日内备案`,
  };
  for (const [change, apply] of Object.entries(changes)) {
    it(`is not linked after ${change}`, () => {
      fc.assert(
        fc.property(rule, fc.nat(30), oneOf('已废止|不|一律|仅|❌|draft|7'), (given, at, word) => {
          assert.notEqual(verdictOf(given, apply(given, at, word)), 'linked');
        }),
        seeded(40),
      );
    });
  }
});

describe('a part of a provision', () => {
  const DUTIES = '运营者应当公示充电价格，并保存充电记录；物业单位应当清理消防通道。';
  const START = '保修期应当自开票之日起计算；开票晚于交付的，自交付之日起计算。';
  const FINE = '私拉电线的，责令改正；拒不改正的，处五百元罚款。';

  for (const words of [
    '运营者应当公示充电价格',
    '物业单位应当清理消防通道',
    '此外，运营者应公示充电价格',
    '私拉电线的，责令改正',
  ])
    it(`is linked where it stands alone: ${words}`, () =>
      assert.deepEqual(verdictsOf(words, [DUTIES + FINE]), ['linked']));

  for (const [words, source, leftOut] of [
    ['保修期应当自开票之日起计算', START, undefined],
    ['私拉电线的，处500元罚款', FINE, '拒不改正的'],
    ['拒不改正的，处500元罚款', FINE, '私拉电线的'],
    ['场站应当全天开放', '场站应当全天开放，但是检修期间除外。', '但是检修期间除外'],
    ['场站应当全天开放', '场站应当全天开放。但是，检修期间可以关闭。', '但是，检修期间可以关闭。'],
    ['车辆应当配备灭火器', '车辆应当配备灭火器；摩托车无需配备。', '摩托车无需配备'],
    ['机构可以自行制定规则', '机构可以自行制定规则，并报主管部门备案。', undefined],
    ['驾驶的车辆不得牵引挂车', '在实习期内应当粘贴标志；驾驶的车辆不得牵引挂车。', undefined],
    ['CO含量应不大于5%', 'Co含量应不大于5%。', undefined],
    ['驾驶车辆应当持证', '驾驶营运车辆应当持证。', '营运'],
    ['在站内吸烟', '值班人员不得有下列行为：\n（一）在站内吸烟；\n（二）饮酒。', '值班人员不得有下列行为'],
    ['电阻应不大于0.4 Ω', '外壳应当接地。电阻应不大于0.4 Ω', undefined],
  ] as const) {
    it(`is reworded where it does not: ${words}, from ${source}`, () => {
      const { verdict, left_out } = last(words, [source]);
      assert.equal(verdict, 'reworded');
      if (leftOut) assert.ok(left_out!.includes(leftOut), left_out!.join());
    });
  }

  it('may go on from the statement before it', () => {
    assert.deepEqual(verdictsOf('- 私拉电线的，责令改正\n- 拒不改正的，处500元罚款', [FINE]), [
      'linked',
      'linked',
    ]);
  });
});

describe('the context of a quoted provision', () => {
  const LAMPS = '6.1 前雾灯\n6.1.1 高度：离地不小于240 mm。\n6.2 后雾灯\n6.2.1 高度：离地不小于310 mm。';
  const RULE = '运营者应当保存充电记录。';

  it('must name the heading that tells it from another', () => {
    const verdicts = ['### 前雾灯\n', '【条款6.1.1】', '', '### 后雾灯\n'].map(
      (before) => last(`${before}高度：离地不小于240 mm。`, [LAMPS]).verdict,
    );
    assert.deepEqual(verdicts, ['linked', 'linked', 'reworded', 'differs']);
  });

  it('may be its own lead-in', () => {
    const list = '值班人员不得有下列行为：\n（一）在站内吸烟；\n（二）饮酒作业。';
    assert.deepEqual(verdictsOf(list, [list]), ['linked', 'linked', 'linked']);
    assert.notEqual(last(list.replace('不得', '可以'), [list]).verdict, 'linked');
  });

  it('may stand on one line with it, and its item may keep its number', () => {
    const list = '第六条 违反本条例规定，有下列情形之一的，责令改正：\n（一）私拉电线；\n（二）堵塞通道。';
    const answer =
      '【条款第六条】违反本条例规定，有下列情形之一的，责令改正：堵塞通道。\n【条款4.2】(b)(1) The operator shall seal the cabinet.';
    assert.deepEqual(
      verdictsOf(answer, [list, '4.2 Cabinets.\n(b)(1) The operator shall seal the cabinet.']),
      ['linked', 'linked'],
    );
  });

  it('may not be struck out', () => assert.equal(last(`~~${RULE}~~`, [RULE]).verdict, 'reworded'));

  it('may be a plain heading', () => assert.equal(last(`## 记录\n${RULE}`, [RULE]).verdict, 'linked'));

  for (const before of [
    '## 已废止的条款\n',
    '### 摩托车\n',
    '常见误区：\n- ',
    '美国的规定如下：\n\n**记录**\n\n',
    '根据《充电条例（征求意见稿）》，',
    '以下说法不正确：\n- ',
    '**销售者**\n\n',
    '2031年起：\n',
    '根据《电力条例》：\n',
  ])
    it(`may not be ${before.trim()}`, () =>
      assert.notEqual(last(before + RULE, [{ title: '充电条例', text: RULE }]).verdict, 'linked'));

  it('of a row is its headers', () => {
    const table = (a: string, b: string) =>
      `| 插头 | ${a} | ${b} |\n|---|---|---|\n| 家用插头 | 10 A | 16 A |`;
    const source = table('持续电流', '峰值电流');
    assert.equal(last(source, [source]).verdict, 'linked');
    assert.equal(last(table('峰值电流', '持续电流'), [source]).verdict, 'differs');
  });
});
