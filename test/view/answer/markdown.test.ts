import assert from 'node:assert/strict';
import fc from 'fast-check';
import { MAX_MARKDOWN_CHARS, readMarkdown } from '../../../lib/view/answer/markdown.ts';
import { leavesOf } from '../../../lib/view/answer/pieces.ts';
import { seeded } from '../../support/seed.ts';
import { drawn, rowsOf } from '../drawn.ts';

const answerOf = (answer) => drawn({ result: { answer, warnings: [] } }).one('.ev-answer');

describe("an answer's Markdown", () => {
  it('is bold next to Chinese punctuation', () => {
    assert.deepEqual(answerOf('**中文：**后文，见**“附录”**一节，**5%**以上').texts('strong'), [
      '中文：',
      '“附录”',
      '5%',
    ]);
  });

  it('keeps the numbers of a list, which may be those of clauses', () => {
    const items = answerOf('3. 甲\n7. 乙\n   - 丙').all('li');
    assert.deepEqual(
      items.map(({ attributes }) => attributes.value),
      ['3', '7', undefined],
    );
  });

  for (const [name, end] of Object.entries({ LF: '\n', CRLF: '\r\n' })) {
    it(`keeps a table's empty and extra cells, with ${name}`, () => {
      const table = answerOf(
        ['限值：', '| a | b | c |', '|---|---|---|', '| | 2 | |', '| 1 | 2 | 3 | 4 |', ''].join(end),
      );
      assert.deepEqual(rowsOf(table), [
        ['a', 'b', 'c'],
        ['', '2', ''],
        ['1', '2', '3', '4'],
      ]);
    });
  }

  it('draws superscripts, subscripts and line breaks, and reads entities', () => {
    const answer = answerOf('NO<sub>x</sub> &lt; 10<sup>11</sup>5<br>下一行');
    assert.deepEqual([answer.texts('sub'), answer.texts('sup'), answer.all('br').length], [['x'], ['¹¹'], 1]);
    assert.match(answer.text, / < 10/);
  });

  for (const [written, copied] of [
    ['6.0×10<sup>11</sup>', '6.0×10¹¹'],
    ['10<SUP>&minus;**3**</SUP> m<sup>2</sup>', '10⁻³ m²'],
    ['10<sup>1.5</sup>、2<sup>n</sup>、5<sup>1)</sup>', '10^1.5、2^n、5^1)'],
    ['**10**<sub>2</sub> CO<sub>2</sub>', '10_2 CO2'],
    ['5<sup>[1]</sup>', '5[1]'],
    ['6×10**11 或 6×10**12', '6×10**11 或 6×10**12'],
    ['6×10**-3 或 6×10**(-4)', '6×10**-3 或 6×10**(-4)'],
    ['**10**-20 日，**5**年', '10-20 日，5年'],
  ]) {
    it(`keeps the figure in a copy of ${written}`, () => assert.equal(answerOf(written).text, copied));
  }

  for (const text of [
    '尺寸 3*4*5 m',
    '长*2 与 宽*3',
    '2~3 日或 5~7 日',
    '>50 km/h',
    'a_b_c',
    '[1]: 见附录',
    '[标准](https://example.test/a) ![图](b.png) <https://example.test>',
    '<b>5</b> <!-- 注 --> <sup onclick="x">2',
  ]) {
    it(`leaves ${text} as it is written`, () => {
      const answer = answerOf(text);
      assert.equal(answer.text, text);
      assert.deepEqual(
        answer.all('*').map(({ tag }) => tag),
        ['p'],
      );
    });
  }

  it('shows the rest of a very long answer as it is written', () => {
    const text = `${'字'.repeat(MAX_MARKDOWN_CHARS)}**尾**`;
    assert.equal(answerOf(text).text, text);
  });

  it('bears any depth of nesting', () => {
    assert.match(answerOf(`${'> '.repeat(2000)}深`).text, /深$/);
    assert.match(answerOf(`${'**a _b '.repeat(1400)}深${' c_ d**'.repeat(1400)}`).text, /深/);
  });

  it('never loses, repeats or reorders a word', () => {
    const bit = fc.constantFrom(
      ...'甲 乙 x * ** _ ` ``` ~~~ | |-| - # > [ ] ( ) ! \\ < : ---'.split(' '),
      ' ',
      '    ',
      '\n',
      '\n\n',
      '\r\n',
    );
    fc.assert(
      fc.property(fc.array(bit, { maxLength: 40, size: 'max' }), (bits) => {
        const text = bits.join('');
        const inSight = leavesOf(readMarkdown(text)).map(({ place }) => text.slice(...place));
        assert.deepEqual(inSight.join('').match(/[甲乙x]/g), text.match(/[甲乙x]/g));
      }),
      seeded(2000),
    );
  });
});
