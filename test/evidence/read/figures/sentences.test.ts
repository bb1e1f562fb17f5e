import assert from 'node:assert/strict';
import { flagged } from './flagged.ts';

type Row = [answer: string, passage: string, ...flagged: string[]];

const BEHAVIOURS: Record<string, Row[]> = {
  'gives both ends of a range its unit': [
    ['罚款5至10万元', '处五万元以上十万元以下的罚款'],
    ['罚款5万-10万元', '处五万元以上十万元以下的罚款'],
    ['罚款5000至1万元', '处五千元以上一万元以下的罚款'],
    ['罚款3至10万元', '处五万元以上十万元以下的罚款，3日内缴纳', '3'],
    ['处5万元以上10万元以下罚款', '罚款5~10万元'],
    ['货值金额1%-10%，即1-10%', '百分之一以上百分之十以下'],
    ['1%至10%', '百分之一至十'],
    ['一至三倍', '一倍以上三倍以下'],
    ['二倍以上三倍以下', '一倍以上三倍以下', '二倍'],
    ['每小时60至120公里', '60 km/h and 120 km/h'],
    ['between 50 and 100 km/h', '50 km/h (31.1 mph) and 100 km/h'],
    ['$5-10 million', 'from $5 million to $10 million'],
    ['a fine of 50,000 to 100,000 yuan', '处5万元以上10万元以下的罚款'],
    ['2019-2023年', '自2019年起至2023年止'],
  ],
  'reads a speed that is only implied': [
    ['限速15km/h', '最高时速不得超过十五公里'],
    ['最高时速15公里', '不得超过每小时15公里'],
    ['15 km/h', '距离不得超过十五公里', '15 km/h'],
  ],
  'takes no stray number for a deadline, a fine or a rate': [
    ['15个工作日', '十个工作日内备案。\n- 15 -\n', '15个工作日'],
    ['15 working days', 'within 10 working days. See note 15.', '15 working days'],
    ['罚款20%', '共 20，其中', '20%'],
    ['15日', '| 事项 | 期限（日） |\n| 备案 | 15 |'],
    ['罚款200元', '单位：元\n违停 200'],
  ],
  'takes a scaled number from a table only under its scale': [
    ['罚款35万元', '罚款5万元\n- 35 -\n其他', '35万元'],
    ['罚款35万元', '| 罚款（万元） | 35 |'],
    ['罚款35元', '| 罚款（万元） | 35 |', '35元'],
    ['NOx 23 mg/km', '限值(mg/km) 35。温度(23±5)℃', '23 mg/km'],
  ],
  'checks a deadline that is worded like a phrase': [
    ['自第8日起', '自第6日起', '8日'],
    ['自第六天起，第二天即可', '自第6日起'],
    ['within a month', 'within 15 working days', 'a month'],
    ['within a month', '一个月内'],
    ['within one day', 'within 5 working days', 'one day'],
    ['四周内', '两周内', '四周'],
    ['15个自然月', '15个工作日', '15个自然月'],
    ['双倍罚款', '三倍罚款', '双倍'],
  ],
  'reads a figure that typesetting has broken': [
    ['十五个工作日', '应当在十\n五个工作日内'],
    ['5个工作日', '应当在十\r\n五个工作日内', '5个工作日'],
    ['60km/h', '不得超过每小时\n60公里'],
    ['十五日', '共计十\n五、日常管理', '十五日'],
    ['50,000公里', '50，000公里'],
  ],
  'knows how an LLM abbreviates and counts its sources': [
    ['CNY 50k–200k, or 50k yuan', '5万元以上20万元以下'],
    ['根据检索到的5份文档和三份资料', '应当备案'],
  ],
  'passes a quoted phrase, but not one that only nearly is': [
    ['应当在十日内备案，逾期罚五万元。', '生产者应当在十日内备案，逾期罚五万元。'],
    ['应当在十日内备案，逾期罚五万元。', '生产者应当在十日内备案，逾期罚十五万元。', '五万元'],
    ['五日内备案，', '十五日内备案，', '五日'],
    ['1. 15个工作日内备案。', '10个工作日内备案。', '15个工作日'],
  ],
  'reads a unit that seems to begin another word': [
    ['every 2 years', '6年以内每2年检验1次'],
    ['30天', '30日期限届满后'],
    ['30个工作日', '30日期限届满后', '30个工作日'],
  ],
  'finds a unit in the heading of a table': [
    ['CO限值为500 mg/km', '| 项目 | CO (mg/km) |\n| 限值 | 500 |'],
    ['CO限值为500 g/km', '| 项目 | CO (mg/km) |\n| 限值 | 500 |', '500 g/km'],
    ['NOx为35 mg/km，THC为50mg/km', '单位：mg/km\nCO THC NOx\n500 50 35'],
    ['500 mg/km, 100 mg/km', 'mg/km\n700 500 100'],
    ['罚款5万元', '| 罚款（万元） | 5 |'],
    ['| 序号 | 期限 |\n|---|---|\n| 1 | **15日** |\n| 2 | 30日 |', '三十日', '15日'],
  ],
  'reads a figure that a PDF wrapped': [
    ['10个工作日', '应当在十个工\n作日内'],
    ['5 working days', 'within 5 working\ndays'],
  ],
  'lets a figure support a less exact one, but not a more exact one': [
    ['2023年起，即2023年7月，7月1日', '自2023年7月1日起'],
    ['2023年7月1日', '自2023年7月起', '2023年7月1日'],
    ['GB 18352.6 和 GB 18352', 'GB 18352.6-2016'],
    ['GB 18352.6-2016', 'GB 18352.6', 'GB 18352.6-2016'],
    ['国六', '国六b'],
    ['国六b', '国六', '国六b'],
    ['国六b', '轻型汽车污染物排放限值（中国第六阶段）6b限值'],
    ['S4', 'S4.2 Detection.'],
    ['Part 573', '§ 573.6'],
  ],
  'finds a clause however its source shows it': [
    ['第十二条第二款第（三）项', '第十二条 生产者应当备案。'],
    ['第十二条第三款', '违反第十二条第二款的', '第十二条第三款'],
    ['第十二条第二款', '违反第十二条第一款、第二款的'],
    ['第13条', '依照第十二、十三条'],
    ['第十二、十四条', '依照第十二条、第十三条', '第十二、十四条'],
    ['Articles 12 and 13', '第十二条 …… 第十三条 ……'],
    ['Articles 12 and 14', '第十二条 …… 第十三条 ……', 'Articles 12 and 14'],
    ['Article 12(2), Article 12, paragraph 2', '第十二条 生产者应当备案。'],
    ['§ 573.7', '§§ 573.6 and 573.7'],
    ['第4.2条，第5.3.1条，5.3.1', '4.2 一般要求\n5.3.1 试验'],
    ['第4.2条', '按照4.2的规定'],
    ['49 U.S.C. 30118(b)', 'section 30118'],
    ['49 CFR requires it', '§ 573.6'],
    ['表2', '见表1', '表2'],
  ],
  'takes no support from numbering or from an ordinary word': [
    ['3日', '（三）其他情形。\n3. 其他\n三包', '3日'],
    ['5 days', 'of 5 vehicles', '5 days'],
    ['1年', '见表1。', '1年'],
  ],
  'takes support from words that imply a figure': [
    ['每1年检验1次', '每年检验一次'],
    ['one year, 2 times', 'twice a year'],
    ['3 vehicles', '三辆'],
    ['3辆', 'three vehicles'],
  ],
  'is not put off by what stands round a figure': [
    ['应在15日内[1]，并处3万元[1]罚款。', '十日', '15日', '3万元'],
    ['期限：15日。', '十日', '15日'],
    ['1. 15日内\n2. 2年内', '十日', '15日', '2年'],
    ['三包有效期为3年或6万公里', '三包有效期不得低于2年或者50,000公里', '3年', '6万公里'],
    ['处三倍以上一年以下', '三倍', '一年'],
    ['1、15日内\n2、30日内', '十五日，三十日'],
    ['1.5 万元', '15000元'],
    ['修理二次以上', '修理三次以上', '二次'],
    ['Under Euro 6 a car must pass', 'Euro 6'],
    ['It may 10 days later', '10 days'],
    ['within 15 days.', 'within 10 days', '15 days'],
    ['The limit is: 15. It applies to all.', 'ten', '15'],
  ],
};

const NOT_FIGURES = [
  '一般来说，统一的三包规定十分重要，第三方应当保持一致，万一不一致，千万不要一概而论。',
  '二手车、三轮汽车、两用燃料、四轮驱动、二氧化碳、一氧化碳、零部件、十字路口、百姓、半挂车、一旦、进一步、之一。',
  '同一天、统一日期、上一年度、下一年、每一次、一次性、二次污染、第一次、第二天、上半年、车辆四周、一部分、十四五、两三天。',
  '三元催化器，三元锂电池，我国六个省，全国一体化，中国一汽，美国三包，队伍人员，大陆日常，四分五裂，三分法。',
  '有以下3种情形，分两个方面、4个步骤：一是备案，二是召回。第一，报告；第二，整改。',
  '1. 备案\n2) 召回\n3、报告\n(4) 整改\n（五）销毁\n六、其他\n- 7. 附则\n### 8. 结论\n**9.** 完\n### 2.1 范围',
  '包括：1.备案；2.召回；3）报告，4）整改。',
  'Here are 3 key points. There are three requirements. It sets four duties for makers:\n- one',
  '见来源1、文档2 [1]，【1】，［１］，[^1]。',
  'M1 and N2 vehicles, PM2.5, CO2, L3, V2X, a 4S店, 3C认证, see https://example.org/2023/7/15',
  'One of the two reasons, on the one hand; first, second; half of it; a second test. Step 3, Passage 2, in 80 words.',
];

describe('figures in sentences', () => {
  for (const [behaviour, rows] of Object.entries(BEHAVIOURS)) {
    it(behaviour, () => {
      assert.deepEqual(
        rows.map(([answer, passage]) => [answer, passage, ...flagged(answer, passage)]),
        rows,
      );
    });
  }

  it('sees no figure in numbering, marks, names or ordinary words', () => {
    assert.deepEqual(
      NOT_FIGURES.flatMap((answer) => flagged(answer, 'Nothing.')),
      [],
    );
  });

  it("finds a title's standard and year, but takes its serial number for no measure", () => {
    assert.deepEqual(flagged('GB 7258，2017年，3年，3 km', '单位：km', ['GB 7258-2017 附则 3']), [
      '3年',
      '3 km',
    ]);
  });
});
