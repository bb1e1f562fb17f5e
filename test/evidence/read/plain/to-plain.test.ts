import assert from 'node:assert/strict';
import { rawSpan } from '../../../../lib/evidence/read/plain/rewrite.ts';
import { toPassages, toPlain } from '../../../../lib/evidence/read/plain/to-plain.ts';

const { raw } = String;

/** A text that stands alone must come through unchanged. */
type Row = [raw: string, plain: string] | string;

const BEHAVIOURS: Record<string, Row[]> = {
  'takes out HTML tags with their attributes': [
    ['<p class="c12">限<b>60</b>日</p><P>逾期<span id=page-7-0></span>处罚</P>', '限60日\n逾期处罚'],
    ['<ul><li>备案<li>召回</ul>', '- 备案\n- 召回'],
    ['<page number="41">正文</page>', '正文'],
    ['甲<!-- page 12 <b> -->乙<style>td { width: 40px }</style>', '甲乙'],
    ['<|ref|>text<|/ref|><|det|>[[61, 80, 912, 144]]<|/det|>正文<loc_88>', '正文'],
    ['<div><b>未闭合', '未闭合'],
    ['正文@@7\t61.0\t388.5\t90.2\t144.0##<script>top = 40</script>', '正文'],
    ['<p data-a id="x"lang=“zh” width=&quot;40&quot;>正文</p>', '正文'],
    ['&lt;td colspan=&quot;4&quot;&gt;9 m&lt;sup>2</sup>&lt;/td&gt;', '9 m²'],
  ],
  'leaves comparisons and placeholders that look like tags': [
    '载荷<750 kg且轴距>2 m',
    'if a<b and c>d',
    '填写<VIN>和<生产日期>',
    '> 3500 kg',
    'a <!-- b',
  ],
  'writes each row of an HTML table on a line': [
    ['<table><tr><td colspan=2>甲</td><td>8</td></tr><tr><th>乙<td>9</table>注', '甲 | 8\n乙 | 9\n注'],
    ['<table>\n <tr>\n  <td>\n <p>1</p><p>5</p>\n </td>\n  <td>6</td>\n </tr>\n</table>', '1 5 | 6'],
    ['<tr><td>a<table><tr><td>1<td>2</table></td><td>b</td></tr>', 'a 1 2 | b'],
    ['<tr><td>二十<br>五日</td><td>十</td><td>五</td></tr>', '二十五日 | 十 | 五'],
    [raw`<td rowspan=\"4\">甲</td>`, '甲'],
  ],
  "reads a table that the passage's edges have cut": [
    ['span="4">HC</td><td>68</td></tr><tr><td>PM</td><td colspan="2', 'HC | 68\nPM'],
    ['| 客车 | 8 |\n| 货车 | 9', '客车 | 8\n货车 | 9'],
  ],
  'reads a LaTeX table': [
    [
      raw`A & B \begin{tabular}{|p{2cm}|c|} \hline \multirow{4}{*}{客车} & $8\%$ \\ \cline{1-2} \multicolumn{2}{c}{9 \& 7} \\ \end{tabular} C & D`,
      'A & B\n客车 | 8%\n9 & 7\nC & D',
    ],
  ],
  'reads a line end that is spelled out': [
    [raw`备案。\n\n45日内复核。\r\nDone`, '备案。\n45日内复核。\nDone'],
    [raw`$a \neq 4$`, 'a≠4'],
    raw`D:\new\notes`,
  ],
  'decodes entities': [
    ['45&nbsp;日 &le;&#54;&#x30;&deg; &lt;b&gt; 7&amp;nbsp;天', '45 日 ≤60° <b> 7 天'],
    'R&D; a&notes; AT&T',
  ],
  'raises superscripts, however they are written': [
    ['4×10<sup>12</sup>, 9 m<SUP>3</SUP>, s<sup>-1</sup>', '4×10¹², 9 m³, s⁻¹'],
    ['4*10^12, 10^{-3}, 10^(−3), m^2', '4×10¹², 10⁻³, 10⁻³, m²'],
    ['CO<sub>2</sub>, 20<sup>o</sup>C, 限值<sup>a</sup>, 8<sub>-1</sub>', 'CO2, 20°C, 限值a, 8 -1'],
    ['10<sup>3', '10 3'],
    ['4×10 $^{12}$, 9 m <sup>2</sup>, 10<sup>1</sup><sup>2</sup>', '4×10¹², 9 m², 10¹²'],
  ],
  'takes out Markdown': [
    ['## 范围\n\n> **限值**为*8*，`见`__下__\n\n---\n```\n表\n```', '范围\n限值为8，见下\n表'],
    [raw`GB 7258\-2017 4\.2\(a\) 8\% \*注\* \$9 \[2\]`, 'GB 7258-2017 4.2(a) 8% *注* $9 [2]'],
    [
      '见[召回规定](https://example.org/a_(2)/9 "第3版")和[附件](files/8.pdf)[下载](get/8)',
      '见召回规定和附件下载',
    ],
    ['**2.**30日内', '2. 30日内'],
    ['车型 | 年限\n:-- | --:\n客车 | a\\|b', '车型 | 年限\n客车 | a|b'],
  ],
  'leaves stars, underscores and brackets that are no Markdown': [
    '3*4*5, 2**10',
    'a_b_c 规定_2020_修订',
    '[1](见附录)',
    '|x| ≤ 4',
  ],
  'takes out images, whole or cut': [
    ['1 ![图7](img/a (3).png) 2 <img src="9.png" width=40> 3 ![][image2]', '1 2 3'],
    [`甲\n![](data:image/jpeg;base64,${'/9j/4AAQ\n'.repeat(50)})`, '甲'],
    [`甲![](data:image/png;base64,${'Qk02'.repeat(50)}`, '甲'],
    [`${'Qk02+/'.repeat(50)}==)\n乙`, '乙'],
  ],
  'reads LaTeX as one would type it': [
    [raw`$\geqslant 80 \mathrm{~km} / \mathrm{h}$`, '≥80 km/h'],
    [raw`$2 5 0 \mathrm { k P a }$ 和 $0 . 7 \%$`, '250kPa 和 0.7%'],
    [raw`$( 2 3 \pm 2 ) ^ { \circ } \mathrm { C }$, $- 1 8 \, ^\circ\text{C}$`, '(23±2)°C, -18 °C'],
    [raw`$$4 . 5 \times 1 0 ^ { - 3 }$$`, '4.5×10⁻³'],
    [raw`\(160{,}000\ \text{km}\), \[ 80\,000 \text { k m } \]`, '160,000 km, 80000 km'],
    [raw`在\(45\)日内，$3~6$个月，$3\sim6$年`, '在45日内，3~6个月，3~6年'],
    [raw`$1\frac{1}{2}$, $\mathrm{NO}_\mathrm{x}$, $5\ \mu\mathrm{m}$`, '1 1/2, NOx, 5 μm'],
    [raw`$$v \le 9 \tag{12}$$ $4 \quad 5$`, 'v≤9 4 5'],
    [raw`$2\,5\,\mathrm{kg}$, $4 ~ 2 5 0 ~ \mathrm { k g }$, $8\kern2pt\%$`, '25 kg, 4250 kg, 8 %'],
    [raw`\begin{equation*} v \le 8 0 \end{equation*}`, 'v≤80'],
    ['$45 个工作日$内', '45个工作日内'],
    [raw`$\\leq 9\\%$`, '≤9%'],
    [raw`$\mathrm{GB} 7 2 5 8 - 2 0 1 7$`, 'GB7258-2017'],
  ],
  'reads LaTeX that has lost its signs': [
    [raw`间隙 $2 5 \mathrm { m m`, '间隙 25mm'],
    [raw`2 5 \mathrm { m m }$ 以内`, '25mm 以内'],
    ['$2 5\n\\mathrm { k g }$', '25kg'],
    ['在$-$18 ℃下，$<$5%', '在-18 ℃下，<5%'],
    [raw`up to \$7{,}500`, 'up to $7,500'],
    [raw`\SI{60}{\milli\gram\per\kilo\metre} or $\qty{8}{\kg}$`, '60mg/km or 8kg'],
    [raw`应\leq 8\text{ kg}，共20{,}000次`, '应≤8 kg，共20,000次'],
  ],
  'leaves dollars, paths and marks that look like LaTeX': [
    'from $2,500 to $7,500',
    '$2,500–$7,500, US$ 4 or US$ 6, $3/$4',
    '每辆$200，最高$900',
    '4$ or 6$',
    raw`D:\files\2020`,
    '甲 ##0$$，乙 ##2$$ ##3$$',
    [raw`$40 if $v \le 9$`, '$40 if v≤9'],
    [raw`$40 (8\%) and $60`, '$40 (8%) and $60'],
  ],
  'closes the spaces that OCR leaves': [
    ['须 于 二 十 五 日 前 提 交 ， 逾 期 无 效 。', '须于二十五日前提交，逾期无效。'],
    ['须于二十 五日前，罚三 万元，百 分 之 八', '须于二十五日前，罚三万元，百分之八'],
    ['二 〇 二 一 年，2 0 2 1 年', '二〇二一 年，2021 年'],
    ['不超过 4 5 日，不低于 8 0 k m / h', '不超过 45 日，不低于 80 km/h'],
    ['G B 7 2 5 8 - 2 0 1 7', 'GB7258-2017'],
    ['厚度为2. 5 mm，宽 3 . 2 m，GB 18352. 5', '厚度为2.5 mm，宽 3.2 m，GB 18352.5'],
    ['at least 2. 5 mm', 'at least 2.5 mm'],
    ['4. 2. 1 总则，见 5. 3. 2', '4.2.1 总则，见 5.3.2'],
    ['4 5 个 工 作 日 ， 第 二 百 零 八 条', '45 个工作日，第二百零八条'],
    ['宽 度 2 5 m m', '宽 度 25 mm'],
    ['4×1 0 <sup>1 2</sup>，10<sup>- 3</sup>', '4×10¹²，10⁻³'],
    ['宽度：2. 5 mm, or 7. 5 percent', '宽度：2.5 mm, or 7.5 percent'],
    ['轴距为2.  7 m，宽1.\u30008 m', '轴距为2.7 m，宽1.8 m'],
    ['up to 7. 5 tonnes or 4. 2 metres', 'up to 7.5 tonnes or 4.2 metres'],
    ['after 1 8 m o n t h s, o r 2 4 m o n t h s', 'after 18 months, o r 24 months'],
    ['The gap is 3 5 mm for 1 8 months, at 6. 5 bar', 'The gap is 35 mm for 18 months, at 6.5 bar'],
    ['轴距2 5 mm', '轴距25 mm'],
    ['罚款 8 0 0 元', '罚款 800 元'],
    ['期限 4 5 日，逾期无效', '期限 45 日，逾期无效'],
    ['不大于 4 250 kg，20 21 年', '不大于 4250 kg，2021 年'],
    ['0. 8 g within 4 5 d a y s', '0.8 g within 45 days'],
    ['| 0. 8 | 2. 5 |', '0.8 | 2.5'],
    ['80，000 km, 60, 000 km', '80,000 km, 60,000 km'],
  ],
  'leaves the spaces of rows, lists, headings and sentences': [
    '挡位 1 2 3 4 5',
    '限值 700 68 4.5 mg/km',
    '长度分别为 3 5 8 mm',
    '等级 一 二 三 四',
    '宽度：1. 5 mm；2. 8 mm',
    '期限为1. 5日内备案；2. 8日内召回。',
    '步骤 1. 2. 3. 见下，score 0. 4 cars failed',
    '见表2 5 mm，M1 8 t，Class 2 5 mm。',
    '1 5日内备案，逾期无效。',
    'See Annex 3. 20 days are allowed.',
    '期限 二十 三十 六十',
    '第九条 生产者应当备案。',
    '1. 30日内备案\n2. 60日内召回',
    '包括1. 30日内备案；2. 60日内召回',
    'It ended in 2020. 5 kg were lost. See item 4. 20 cars failed.',
  ],
  'reads a decimal comma, but no list and no thousands': [
    ['at most 2,55 m and 0,005 g/km', 'at most 2.55 m and 0.005 g/km'],
    [raw`不大于 $7{,}5\,\mathrm{t}$`, '不大于 7.5 t'],
    'up to 3,500 kg, or 2,4,6 mm, in rows 1,2 and M1,50 km/h',
    '分别为3,5 mm',
  ],
  'gives look-alike characters their usual form': [
    ['\u2f06\u2f17\u2f47内，机动\u2ecb，\uf9d1个\u2f49', '二十日内，机动车，六个月'],
    ['8㎞ 9㎡ certi\ufb01ed 𝟒𝟓 2\u200b5 3\u{1001b0}5', '8km 9m² certified 45 25 3.5'],
    [raw`犌犅/犜 /uni4E8C\u5341日`, 'GB/T 二十日'],
  ],
  'shows one sign for a run of unmapped glyphs': [
    ['甲(cid:45)(cid:9) (cid:301)乙', '甲\ufffd乙'],
    ['GLYPH<c=7,font=/AB+F2>GLYPH&lt;31&gt; a /G21/G4F b \ue012\ufffd', '\ufffd a \ufffd b \ufffd'],
  ],
  'joins wrapped lines': [
    ['应当在二十\r\n五日内提交，\n逾期不超过\n30 日', '应当在二十五日内提交，逾期不超过30 日'],
    ['应当在4\n5日内', '应当在45日内'],
    ['不大于2.\n55 m，不小于4\n5 kg', '不大于2.55 m，不小于45 kg'],
    ['应当在二十\n\n五日内，或在45\n日内', '应当在二十五日内，或在45日内'],
    ['the require-\nments apply within\n30 days of\nsale', 'the requirements apply within 30 days of sale'],
  ],
  'keeps apart lines that are not wrapped': [
    '第二章 召回\n生产者应当备案。\n第九条 经营者\n二、其他',
    '客车 八年\n货车 十五年',
    'name: a\nlimit: 5 mm\n6 mm\nb) other',
    ['# 总则\n生产者\n\n经营者\n**结论**\n应当备案', '总则\n生产者\n经营者\n结论\n应当备案'],
    ['甲 | 十\n-- | --\n五日 | 乙\n丙 | 丁', '甲 | 十\n五日 | 乙\n丙 | 丁'],
  ],
};

function partsOf(text: string) {
  const plain = toPlain(text);
  return plain.parts.map(({ kind, start, end }) => `${kind}:${plain.text.slice(start, end)}`);
}

describe('toPlain', () => {
  for (const [behaviour, rows] of Object.entries(BEHAVIOURS)) {
    it(behaviour, () => {
      const pairs = rows.map((row) => (typeof row === 'string' ? [row, row] : row));
      assert.deepEqual(
        pairs.map(([text]) => [text, toPlain(text).text]),
        pairs,
      );
    });
  }

  it('gives the same parts for a table in HTML and in Markdown, empty cells included', () => {
    const parts = ['table:| b\nc |', 'row:| b', 'cell:', 'cell:b', 'row:c |', 'cell:c', 'cell:'];
    assert.deepEqual(
      partsOf('<table><tr><td></td><td>b</td></tr><tr><td>c</td><td> </td></tr></table>'),
      parts,
    );
    assert.deepEqual(partsOf('|  | b |\n|---|---|\n| c |  |'), parts);
  });

  it("tells a cell's spans, and whether it is a heading", () => {
    const cellsOf = (text: string) =>
      toPlain(text).parts.flatMap((part) =>
        part.kind === 'cell' ? [[part.header, part.colspan, part.rowspan]] : [],
      );
    assert.deepEqual(
      cellsOf(`<thead><tr><td COLSPAN='2'>a</thead><tr><th rowspan=3>b<td colspan="-4" rowspan="99999">c`),
      [
        [true, 2, 1],
        [true, 1, 3],
        [false, 1, 1000],
      ],
    );
    assert.deepEqual(cellsOf('| a |\n|---|\n| b |'), [
      [true, 1, 1],
      [false, 1, 1],
    ]);
  });

  it('gives headings and scripts as parts, the outer one first', () => {
    assert.deepEqual(partsOf('# 1. CO<sub>2</sub>\n<h2>面积</h2>\n- 9 m<sup>2</sup>\n2. 其他'), [
      'heading:1. CO2',
      'sub:2',
      'heading:面积',
      'sup:²',
    ]);
  });

  it("gives an image's exact markup, and whether that holds its bytes", () => {
    const markups = [
      '![a](b.png)',
      `![](data:image/png;base64,${'Qk02'.repeat(500_000)})`,
      '<img src="data:image/gif;base64,R0lG">',
      "<IMG SRC='DATA:IMAGE/GIF;BASE64,R0lG'>",
      `![](data:image/png;base64,${`${'Qk02'.repeat(19)}\n`.repeat(3)}Qk== "图")`,
      `data:image/png;base64,${`${'Qk02'.repeat(19)}\n`.repeat(120_000).trim()}`,
    ];
    const text = `&amp;\r\n${markups.join('**甲**')}乙`;
    assert.deepEqual(
      toPlain(text).parts.map(
        (part) => part.kind === 'image' && [text.slice(part.raw.start, part.raw.end), part.inline],
      ),
      markups.map((markup, i) => [markup, i > 0]),
    );
  });

  it('takes only the images out of text past its limit, which sources share', () => {
    const half = '<b>8</b>'.padEnd(500_000, '。');
    const startsOf = (...texts: string[]) => toPassages(texts).map(({ text }) => text.slice(0, 4));
    assert.equal(toPlain(`![](a.png)${half}${half}`).text.slice(0, 5), ' <b>8');
    assert.deepEqual(startsOf(half, half), ['8。。。', '8。。。']);
    assert.deepEqual(startsOf(half, `${half}。`), ['<b>8', '<b>8']);
  });

  it('maps a span back without the markup at its edges, but with the whole of a formula', () => {
    const plain = toPlain(raw`<p>限<b>4&#53;</b>日，$\leq 8 0$。</p>`);
    const rawOf = (words: string) => {
      const start = plain.text.indexOf(words);
      const span = rawSpan(plain, { start, end: start + words.length });
      return plain.raw.slice(span.start, span.end);
    };
    assert.deepEqual(['45', '45日', '80'].map(rawOf), ['4&#53;', '4&#53;</b>日', raw`$\leq 8 0$`]);
  });
});
