import assert from 'node:assert/strict';
import { type Given, run } from './run.ts';

/** The problems of an answer's statements, each with its message. */
const problems = (answer: string, sources: Given[], question = '') =>
  run(answer, sources, question).statements.flatMap(({ problem, message }) =>
    problem ? `${problem}: ${message}` : [],
  );

function differs(problem: string, sources: Given[], answers: string[]) {
  for (const answer of answers) {
    it(`finds ${answer}`, () =>
      assert.deepEqual(
        run(answer, sources).statements.flatMap((each) => each.problem ?? []),
        [problem],
      ));
  }
}

function passes(sources: Given[], answers: string[]) {
  for (const answer of answers) it(`passes ${answer}`, () => assert.deepEqual(problems(answer, sources), []));
}

const KEEPING = '第三条 充电站运营者应当保存充电记录，保存期不得少于六年。';
const FINES = '第八条 擅自改装充电桩的，对单位处二万元以上八万元以下罚款，对个人处三千元罚款。';
const TESTING =
  'The operator shall test each cable within 14 days of delivery. The inspector shall keep the test log for at least 4 years.';
const REFUSED =
  '有下列情形之一的，不予办理并网手续：\n（一）外壳铭牌与备案资料不相符的；\n（二）剩余设计寿命二年以内的充电桩。';

describe('the figure check', () => {
  it('says which value the source has instead, and where both stand', () => {
    const answer = '运营者的充电记录至少保存**5年**[1]。';
    const { statements, display } = run(answer, [KEEPING]);
    const [{ conflict, links }] = display.statements;
    assert.equal(statements[0].message, 'Source 1 says "六年", not "5年".');
    assert.equal(answer.slice(...conflict!), '5年');
    assert.equal(KEEPING.slice(...links[0].conflict!), '六年');
  });

  it('names no other value when the sources have none of that kind', () => {
    assert.deepEqual(problems('保存充电记录的费用为70元。', [KEEPING]), [
      'figure: "70元" was not found in the sources.',
    ]);
  });

  it('finds words that are given to the wrong article', () => {
    assert.deepEqual(problems('根据第八条，充电站运营者应当保存充电记录至少六年。', [KEEPING, FINES]), [
      'mark: These words are in source 1, clause 3, not in "第八条".',
    ]);
  });

  it('lets the user’s own figure be set against the rule', () => {
    assert.deepEqual(
      problems('您的充电记录只保存了2年。保存期不得少于六年。', [KEEPING], '保存2年够吗？'),
      [],
    );
  });

  const table = '| 插头类型 | 额定电流 |\n|---|---|\n| 家用插头 | 16 A |\n| 工业插头 | 63 A |';
  differs(
    'figure',
    [FINES, TESTING, table],
    [
      '擅自改装充电桩的，对单位罚款3000元。',
      'The operator must test each cable within 4 years of delivery [2].',
      '家用插头的额定电流为63 A[3]。',
    ],
  );
  passes(
    [FINES, TESTING, table],
    [
      '擅自改装充电桩，单位罚2万至8万元，个人罚3000元。',
      '单位和个人分别被罚2万至8万元和3000元。',
      '工业插头的额定电流为63 A[3]。',
    ],
  );
  passes(
    ['隧道、桥梁、宽度不足3米的通道以及距离上述地点20米以内的区域，不得设置充电桩。'],
    ['隧道、桥梁及其20米范围内不能设置充电桩。'],
  );
  passes(
    ['For the spring period (March 1 through May 31), on or before June 20;'],
    ['The spring period is due by June 20.'],
  );
  passes(
    ['2020年3月2日 中华人民共和国某部令公布2020年8月1日 施行'],
    ['2020-03-02 中华人民共和国某部令公布\n2020-08-01 施行'],
  );

  const listed = (firm: string, person: string) =>
    `在居民小区的地下车库私拉电线、占用消防通道充电的：\n- 单位：罚款${firm}\n- 个人：罚款${person}`;
  const wiring =
    '在居民小区的地下车库私拉电线、占用消防通道充电的，责令改正，对单位处四万元罚款，对个人处六百元罚款。';
  differs('figure', [wiring], [listed('4万元', '4万元')]);
  passes([wiring], [listed('4万元', '600元')]);

  const permit = '电网企业应当自受理之日起四日内，勘查现场，核对图纸，核发有效期不超过九十日的临时用电许可。';
  const visit = (days: number) =>
    `电网企业应在受理后${days}日内勘查现场，并核发许可。临时用电许可的有效期为90日。`;
  differs('figure', [permit], [visit(90)]);
  passes([permit], [visit(4)]);

  const speeds = '站内清扫车辆不得超过每小时8公里，巡逻摩托不得超过每小时25公里。';
  differs('figure', [speeds], ['站内清扫车辆的时速上限为25公里。']);
  passes([speeds], ['站内清扫车辆的时速上限为8公里。']);
});

describe('the mark check', () => {
  it('says which source has the figure', () => {
    assert.deepEqual(problems('充电记录至少保存六年[2]。', [KEEPING, FINES]), [
      'mark: "六年" is in source 1, not in source 2.',
    ]);
  });

  differs('mark', [KEEPING, FINES], ['充电记录至少保存六年[2]，个人改装罚3000元[1]。']);
  passes(
    [KEEPING, FINES],
    [
      '充电记录至少保存六年[1]，个人改装罚3000元[2]。',
      '充电记录至少保存六年[2][1]。',
      '充电记录至少保存六年。',
    ],
  );
});

describe('the direction check', () => {
  const sources = [
    KEEPING,
    FINES,
    TESTING,
    '充电桩由市级以上能源主管部门验收。站内车速不得超过每小时5公里。',
  ];

  it('gives the bound that the source has', () => {
    assert.deepEqual(problems('充电记录的保存期不超过6年。', sources), [
      'direction: Source 1 says "不得少于六年", not "不超过6年".',
    ]);
  });

  differs('direction', sources, [
    '充电记录最多保存6年。',
    '擅自改装充电桩的，对单位处8万元以上罚款。',
    '充电桩由市级以下能源主管部门验收。',
    'The inspector has to keep the test log for no more than 4 years.',
  ]);
  passes(sources, [
    '充电记录要保存6年以上。',
    '单位改装充电桩最高罚8万元。',
    '站内车速超过每小时5公里即属违规。',
    'The test log is kept for 4 years or more.',
  ]);

  const fine = '擅自转供电的，处违法转供电量价款四倍以下的罚款。';
  differs('direction', [fine], ['擅自转供电的，罚款不低于价款的4倍。']);
  passes([fine], ['擅自转供电的，罚款不超过价款的4倍。']);

  differs('direction', [REFUSED], ['剩余设计寿命2年以上的充电桩，不予办理并网手续。']);
  passes(
    [REFUSED],
    [
      '剩余设计寿命2年以上的充电桩可以办理并网手续。',
      '只有剩余设计寿命超过2年的充电桩才能办理并网手续。',
      '充电桩的剩余设计寿命必须在2年以上。',
    ],
  );
  passes(['用户20日内没有缴纳电费的，暂停充电服务。'], ['用户超过20天未缴纳电费的，暂停充电服务。']);

  const renewal = '运营者应当在许可有效期满前两个月内申请延续。';
  differs('direction', [renewal], ['运营者应当至少提前2个月申请延续许可。']);
  passes([renewal], ['运营者应当在许可到期前2个月内申请延续。']);
  passes(['运营者可以在许可到期前两个月内申请延续。'], ['运营者最早可提前2个月申请延续许可。']);
});

describe('the polarity check', () => {
  const sources = [
    '运营者不得向用户收取停车费用。运营者应当公示充电价格。未经验收合格的，不得投入运营。',
    'The cable must not touch the ground. The operator shall publish the charging price.',
    '值班人员不得有下列行为：\n（一）在站内吸烟或者使用明火；\n（二）连续值班未安排休息。',
  ];

  it('gives the phrase that the source has', () => {
    assert.deepEqual(problems('运营者可以向用户收取停车费。', sources), [
      'polarity: Source 1 says "运营者不得向用户收取停车费用", not "运营者可以向用户收取停车费".',
    ]);
  });

  differs('polarity', sources, [
    '运营者可以公示充电价格。',
    '运营者无需公示充电价格。',
    '允许在站内吸烟或使用明火。',
    'The cable may touch the ground.',
    'The operator need not publish the charging price.',
  ]);
  passes(sources, [
    '运营者不能向用户收停车费。',
    '验收合格后，可以投入运营。',
    '未公示充电价格的，将被处罚。',
    '用户可以要求查看充电价格。',
    '连续值班必须安排休息。',
    '在站内吸烟、使用明火。',
  ]);
  passes(['核实身份后，应当免除用户提供充电凭证的义务。'], ['核实身份后，用户不需要提供充电凭证。']);

  differs('polarity', [REFUSED], ['外壳铭牌与备案资料不相符的，仍可办理并网手续。']);
  passes([REFUSED], ['外壳铭牌与备案资料相符的，可以办理并网手续。']);
  differs(
    'polarity',
    ['用户出示充电卡的，运营者不得加收服务费用。'],
    ['只要用户出示充电卡，运营者可以加收服务费用。'],
  );
  passes(
    ['用户请求复核电量的，应当在收到账单之日起七日内提交书面材料。'],
    ['用户可以在收到账单之日起7日内提交书面材料。'],
  );
  passes(
    ['运营者可以在网上申请年度核验。除换电站以外的场站可以在异地申请年度核验。'],
    ['换电站不能在异地申请年度核验。'],
  );
});

describe('the quotation check', () => {
  it('names the words that no source holds, and the closest sentence', () => {
    assert.deepEqual(problems('第三条规定“充电记录须永久妥善留存”。', [KEEPING]), [
      'quotation: No source has the words "充电记录须永久妥善留存". The closest sentence is in source 1.',
    ]);
  });

  differs('quotation', [TESTING], ['The rule says the operator "shall examine every single cable" [1].']);
  passes(
    [KEEPING, TESTING],
    [
      '第三条规定：“充电站运营者应当……保存期不得少于6年。”',
      '这就是“留痕”要求[1]。',
      '可以在记录上注明，例如“本记录由某某充电站保存”[1]。',
      'The rule says the operator "shall test each cable" [2].',
    ],
  );
});

describe('the document check', () => {
  const sources = [
    { title: '电动汽车充电设施管理办法', text: `${KEEPING}计量依照《中华人民共和国计量法》执行。` },
  ];

  it('names the document that the source is from', () => {
    assert.deepEqual(problems('根据《电力供应条例》，运营者应当保存充电记录。', sources), [
      'document: No source is or names "《电力供应条例》". Source 1 is from "电动汽车充电设施管理办法".',
    ]);
  });

  passes(sources, [
    '根据《充电设施办法》，运营者应当保存充电记录。',
    '计量按《计量法》执行。',
    '运营者应当保存《充电记录表》。',
  ]);
  passes([KEEPING], ['根据《电力供应条例》，充电站运营者应当保存充电记录。']);

  const insuring = '运营者应当为充电设施投保责任保险，并承担三包责任。';
  const law = { title: '充电设施安全法', text: insuring };
  differs('document', [law], ['根据《保险法》，运营者应当投保。', '根据《安全责任法》，运营者应当投保。']);
  passes([law], ['根据《充电法》，运营者应当投保。', '根据《新充电法》，运营者应当投保。']);
  passes([{ title: '充电设施修理更换退货规定', text: insuring }], ['根据《三包规定》，运营者应当投保。']);
});
