import assert from 'node:assert/strict';
import { findFigures, findTitleFigures } from '../../../../lib/evidence/read/figures/find-figures.ts';
import { toPlain } from '../../../../lib/evidence/read/plain/to-plain.ts';

/** The figures that an answer claims and a passage does not state. */
function missing(answer: string, passage: string) {
  const plain = toPlain(answer);
  const facts = new Set([...findFigures(toPlain(passage).text)].flatMap(({ states }) => states));
  return [...findFigures(plain.text)]
    .filter(({ needs }) => needs.length > 0 && !needs.some((need) => need.every((fact) => facts.has(fact))))
    .map(({ start, end }) => plain.text.slice(start, end));
}

type Row = [answer: string, passage: string, ...missing: string[]];

const BEHAVIOURS: Record<string, Row[]> = {
  'takes a minus sign as part of a figure': [
    ['在18 ℃下', '在-18 ℃下', '18 ℃'],
    ['在−18 ℃下', '在18 ℃下', '−18 ℃'],
    ['零下18摄氏度，minus 18 °C，－18℃', 'at –18 °C'],
    ['18℃', '零下十八摄氏度', '18℃'],
    ['18℃', '-18 ℃时', '18℃'],
    ['偏差为4%', '偏差为-4%', '4%'],
    ['0.5 mm', '| 下偏差 | -0.5 mm |', '0.5 mm'],
    ['-30℃至-10℃', '温度为-30～-10 ℃'],
    ['30℃至60℃', '温度为-30℃~60℃', '30℃'],
    ['-18℃', '温度(-18±2)℃'],
    ['18℃', '温度为 - 18 ℃，﹣18℃', '18℃'],
    ['-18-40℃', '-18℃~40℃'],
    ['在-18℃下', '在 - 18 ℃下'],
    ['从-4%到+4%', '偏差±4%'],
  ],
  'takes no other dash for a sign': [
    ['40℃，8%，90 km/h，9 m，7', '20℃-40℃，3%-8%，60-90 km/h，6 m - 9 m，5座-7座'],
    ['40℃', '20 ℃ -40 ℃'],
    ['- 8%\n-9%\n——6 m\n期限-30日', '8%，9%，6 m，30日'],
    ['8%，40℃', '- 8%\n- 40℃'],
    ['68 mg/km，8%', 'THC-68 mg/km，+/-8%'],
    ['8%', '负8%的责任'],
  ],
  'reads a power in any spelling, and tells it from another': [
    ['4.5e12，4.5 x 10^12，4.5·10¹²，45×10¹¹', '4.5×10<sup>12</sup>'],
    ['4.5×10¹²', '4.5×1012'],
    ['4.5×10的12次方，4.5×10**12', '4.5×10¹²'],
    ['9平方毫米，9 mm', '9 mm<sup>2</sup>', '9 mm'],
    ['4.5×10¹¹', '4.5×10¹²，11，10，4.5', '4.5×10¹¹'],
    ['10⁻³ g', '0.001 g'],
    ['10^5次', '10<sup>6</sup>次，5', '10⁵次'],
    ['9 m²', '9 m<sup>3</sup>', '9 m²'],
  ],
  'tells an acceleration from a speed': [['6.4米每二次方秒，6.4 m/s', '6.4 m/s<sup>2</sup>', '6.4 m/s']],
  'lets a source state a number that may have been split, but not a row': [
    ['24500 km，4250 kg，2.5 mm，80 km/h', '24, 500 km\n4，250 kg\n2. 5 mm\n8 0 km/h'],
    ['2.5 mm，3.2 mm', '2·5 mm，3。2 mm'],
    ['2030 mm', '10 20 30 mm', '2030 mm'],
    ['25 mm', '| 2 | 5 mm |', '25 mm'],
  ],
  'sees no figure in an address or a file name': [
    ['https://example.org/a_77/2044?p=9，www.example.cn/81，example.gov.cn/art/62，a77@example.com', ''],
    [
      '/data/docs/2044/7，C:\\docs\\88，192.168.4.20:8000，3f9a77c2e01b44d8，550e8400-e29b-41d4-a716-446655440000',
      '',
    ],
    [
      '见 管理办法_2044_v7.pdf、2044-03-09-通知(2).DOCX、《GB 7258-2017 安全条件 3.pdf》、scans/77/p12.png',
      '',
    ],
    ['77', 'scans/77/p.png，https://example.org/77', '77'],
    ['来源：2044 管理办法 v7.pdf，Source: rules 2044 final.docx', ''],
    ['rule_77.txt，/files/7/get?at=2044，localhost:8000/7，images/77/a，chunk 64f0c1d2', ''],
    ['应在45日内提交form.pdf', '', '45日'],
    ['限值为88见附件.pdf', '', '88'],
  ],
  'reads a number in words that is broken at its hyphen': [
    ['45 days, 72 hours', 'forty-\nfive days, seventy- two hours'],
    ['5 days', 'forty- five days', '5 days'],
  ],
  'sees no figure in the numbers of a list on one line': [
    ['义务包括1、备案2、召回3、报告', ''],
    ['需要1.备案 2.召回，或者1）停产2）停售', ''],
    ['包括1)停产、2)停售', ''],
    ['措施：1，停产；2，停售', ''],
    ['Makers must 1. file and 2. recall', ''],
    ['步骤是1、30日内备案；2、60日内召回', '三十日', '60日'],
    ['7 、备案\n8: 召回\n9\ufe0f\u20e3 报告，见第4篇文档和法规6', ''],
    ['限值为68、车速不限', '', '68'],
  ],
  'reads no reference across the end of a sentence': [
    ['S7.2 and Art. 9', 'of this chapter. S7.2 Tests, Article 9'],
  ],
  'reads an article that has no 第': [
    ['按23条、《办法》二十三条、23条的规定、依据4.2条', '第二十三条 …… 4.2 要求'],
    ['根据24条第二款', '第二十三条 24日内', '24条第二款'],
    ['第二十三条', '违反本法23条的'],
    ['共23条，按3条原则', '本办法共二十三条'],
  ],
};

describe('findFigures', () => {
  for (const [behaviour, rows] of Object.entries(BEHAVIOURS)) {
    it(behaviour, () => {
      assert.deepEqual(
        rows.map(([answer, passage]) => [answer, passage, ...missing(answer, passage)]),
        rows,
      );
    });
  }

  it('gives each figure its kind', () => {
    assert.deepEqual(
      Array.from(findFigures('1. 第九条，3至5万元，2021年3月，GB 7258，国六，88'), ({ kind }) => kind),
      [undefined, 'clause', 'yuan', 'yuan', 'date', 'standard', 'stage', 'number'],
    );
  });

  it('leaves out the spans that it is given, and joins nothing across them', () => {
    assert.deepEqual(
      Array.from(findFigures('45[2]日', [{ start: 2, end: 5 }]), ({ states }) => states[0]),
      ['number 45'],
    );
  });

  it("reads a file's name that is given as a title", () => {
    assert.deepEqual(
      Array.from(findTitleFigures('管理办法_2021.pdf'), ({ states }) => states[0]),
      ['number 2021'],
    );
  });
});
