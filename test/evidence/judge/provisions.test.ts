import assert from 'node:assert/strict';
import { run } from './run.ts';

const messageOf = (answer: string, ...sources: string[]) =>
  run(answer, sources)
    .statements.flatMap(({ message }) => message ?? [])
    .join();

function assertQuiet(answer: string, ...sources: string[]) {
  const { warnings, statements } = run(answer, sources);
  assert.deepEqual(
    [warnings, statements.filter(({ verdict }) => verdict === 'differs' || verdict === 'not_found')],
    [[], []],
    answer,
  );
}

describe('a provision is read with', () => {
  const layouts = {
    'its parent heading': '3.1 快充桩\n3.1.1 线长：不大于5 m。\n3.2 慢充桩\n3.2.1 线长：不大于8 m。',
    'its lettered parent': '线长应符合以下规定：\na) 快充桩\n线长 ≤5 m；\nb) 慢充桩\n线长 ≤8 m。',
    'its lead-in':
      '快充桩应符合下列要求：\n（一）线长不大于5 m；\n（二）设有急停。\n慢充桩应符合下列要求：\n（一）线长不大于8 m。',
    'its caption':
      '表1 快充桩\n\n| 项目 | 限值 |\n|---|---|\n| 线长 | 5 m |\n\n表2 慢充桩\n\n| 项目 | 限值 |\n|---|---|\n| 线长 | 8 m |',
    'a header of two rows':
      '| 项目 | 限值 |\n|---|---|---|\n| | 快充桩 | 慢充桩 |\n| 线长 | 5 m | 8 m |\n| 桩高 | 2 m | 1 m |',
    'its group row': '| 项目 | 限值 |\n|---|---|\n| 快充桩 | |\n| 线长 | 5 m |\n| 慢充桩 | |\n| 线长 | 8 m |',
    'a merged cell above it':
      '| 类型 | 项目 | 限值 |\n|---|---|---|\n| 快充桩 | 桩高 | 2 m |\n| | 线长 | 5 m |\n| 慢充桩 | 桩高 | 1 m |\n| | 线长 | 8 m |',
    'the headers of a flattened table': '表3 尺寸\n类型\n桩高\n线长\n快充桩\n2 m\n5 m\n慢充桩\n1 m\n8 m',
  };
  for (const [name, source] of Object.entries(layouts)) {
    it(name, () => {
      assert.equal(messageOf('慢充桩的线长不大于5 m。', source), 'Source 1 says "8 m", not "5 m".');
      assert.equal(messageOf('慢充桩的要求如下：\n- 线长：5 m', source), 'Source 1 says "8 m", not "5 m".');
      assertQuiet('慢充桩的线长不大于8 m。', source);
    });
  }

  it('the bound in its lead-in', () => {
    const source = '噪声应不大于：\na) 快充桩：65 dB；\nb) 慢充桩：50 dB。';
    assert.equal(
      messageOf('快充桩的噪声应不小于65 dB。', source),
      'Source 1 says "不大于", not "不小于65 dB".',
    );
  });
});

describe('a figure that differs', () => {
  const stage = (name: string, value: number) =>
    `表 限值（${name}阶段）\n\n| 污染物 | 限值/(mg/km) |\n|---|---|\n| CO | 610 |\n| NOx | ${value} |`;

  it('is set against the value of its own stage, though that is not cited', () => {
    assert.equal(
      messageOf('国六b的NOx限值为45 mg/km[1]。', stage('6a', 60), stage('6b', 35)),
      'Source 2 says "35", not "45 mg/km".',
    );
    assert.equal(
      messageOf('6b的NOx限值为60 mg/km[1]。', stage('6a', 60), stage('6b', 35)),
      'Source 2 says "35", not "60 mg/km".',
    );
    const row = '| 污染物 | 6a | 6b |\n|---|---|---|\n| NOx (mg/km) | 60 | 35 |';
    assert.equal(
      messageOf('NOx限值：\n- 6a: 60 mg/km\n- 6b: 45 mg/km', row),
      'Source 1 says "35", not "45 mg/km".',
    );
  });

  it('is set against no value when two fit, but has its quote', () => {
    const [{ message, evidence }] = run('NOx限值为45 mg/km。', [stage('6a', 60), stage('6b', 35)]).statements;
    assert.equal(message, '"45 mg/km" was not found in the sources.');
    assert.match(evidence[0].quote, /NOx/);
  });

  it('is set against no value when the statement names a case that has another', () => {
    const source = '车辆掉头时的速度不得超过30 km/h，其中拖拉机不得超过15 km/h。';
    assert.doesNotMatch(messageOf('拖拉机掉头时的速度不得超过20 km/h。', source), /30/);
  });

  it('is not read across rows', () => {
    assertQuiet(
      'N1类的限值为75。M₁类的限值为73 dB。',
      '| 分类 | 限值/dB |\n|---|---|\n| M1 | 73 |\n| N1 | 75 |',
    );
  });

  it('is compared however often its value stands in the sources', () => {
    const others = Array.from({ length: 60 }, (_, i) => `第${i + 1}号场站的巡检应当在十日内完成。`).join('');
    assert.match(
      messageOf('运营者应当在10日内报告火灾事故。', `${others}运营者应当在二日内报告火灾事故。`),
      /says "二日"/,
    );
  });

  it('is the opposite case with the same outcome', () => {
    const source = '同一故障累计修理超过4次的，用户可以要求更换充电桩。';
    assert.match(
      messageOf('同一故障累计修理不超过4次的，用户可以要求更换充电桩。', source),
      /says "超过4次"/,
    );
  });
});

describe('what standards write', () => {
  const source =
    '外壳应达到IP54。本章适用于M1类车辆。试验温度为(25±3)℃，拉力为80-0+5 N。接地电阻应不大于0.1 Ω。电池做挤压试验，应不起火、不冒烟。';
  for (const answer of [
    '试验温度应在22℃～28℃之间。',
    '试验温度为25℃±3℃。',
    '拉力为80 N（+5/−0）。',
    '接地电阻不得超过100 mΩ。',
    '电池挤压试验中不得起火。',
  ])
    it(`passes ${answer}`, () => assertQuiet(answer, source));

  for (const [answer, figure] of [
    ['外壳应达到IPXXB。', 'IPXXB'],
    ['本章适用于N1类车辆。', 'N1'],
    ['拉力为80±5 N。', '80±5 N'],
    ['试验温度为30℃±3℃。', '30℃±3℃'],
    ['接地电阻应不大于100 MΩ。', '100 MΩ'],
  ])
    it(`warns once of ${answer}`, () =>
      assert.deepEqual(
        run(answer, [source]).warnings.map((each) => each.figure),
        [figure],
      ));

  it('reads 应不 as a ban', () =>
    assert.match(messageOf('电池做挤压试验时允许起火。', source), /says "应不起火、不冒烟"/));
});
