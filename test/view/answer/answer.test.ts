import assert from 'node:assert/strict';
import { drawn, rowsOf } from '../drawn.ts';
import { at, resultOf } from '../samples.ts';

const answerOf = (answer, parts) =>
  drawn({
    result: { answer },
    display: { v: 2, marks: [], flags: [], statements: [], counts: {}, sources: [{ text: '' }], ...parts },
  }).one('.ev-answer');

const URI = `regulations://source/${'a'.repeat(20)}`;

describe('an answer, with what the server found in it', () => {
  for (const [mark, label, reads] of [
    ['【条款5.2.1】', '条款5.2.1', '见条款5.2.1[1]。'],
    ['《示例办法》第十七条', '《示例办法》第十七条', '见《示例办法》第十七条[1]。'],
    [`[**示例**办法](${URI})`, '示例办法', '见示例办法[1]。'],
    [`[${URI}]`, undefined, '见[1]。'],
  ]) {
    it(`keeps the words of ${mark}, and then shows the number`, () => {
      const marks = [{ start: 1, end: 1 + mark.length, sources: [1], label }];
      assert.equal(answerOf(`见${mark}。`, { marks }).text, reads);
    });
  }

  it('draws LaTeX as it reads, and takes none of it for Markdown', () => {
    const [one, two] = [String.raw`$6.0 \times 10^{12} * a$`, String.raw`\(NO_{x} * |b|\)`];
    const answer = `| 限值 | 项目 |\n|-|-|\n| **${one}** | ${two} |`;
    const view = answerOf(answer, {
      formulas: [
        { place: at(answer, one), words: { text: '6.0×10¹² * a' } },
        { place: at(answer, two), words: { text: 'NOx * |b|', parts: [['sub', 2, 3]] } },
      ],
      statements: [
        { place: at(answer, one), verdict: 'differs', conflict: at(answer, '10^{12}'), links: [] },
      ],
    });
    assert.deepEqual(rowsOf(view)[1], ['6.0×10¹² * a', 'NOx * |b|']);
    assert.deepEqual([view.texts('sub'), view.texts('.ev-conflict')], [['x'], ['6.0×10¹² * a']]);
  });

  it('reads a cell that Excel put in quotes', () => {
    const answer = '序号\t要求\n1\t"保存十年\n可用""电子""形式"\n2\t备案';
    const view = drawn(resultOf({ kind: 'draft', answer, sources: [{ text: '保存十年。' }] }));
    assert.deepEqual(rowsOf(view.one('.ev-answer'))[1], ['1', '保存十年\n可用"电子"形式']);
  });

  it('draws pasted cells as a table, between the text around it', () => {
    const lines = ['序号\t要求\t备注', '1\t保存*十年*\t', '2\t五日内备案\t乙'];
    const answer = `1. 见下表\r\n${lines.join('\r\n')}\r\n2. 完`;
    const rows = lines.map((line, i) => {
      const place = at(answer, line);
      let start = place[0];
      const cells = line
        .split('\t')
        .map((text) => ({ text, place: [start, (start += text.length + 1) - 1] }));
      return { place, cells, header: i === 0 || undefined };
    });
    const view = answerOf(answer, {
      tables: [{ pasted: true, rows }],
      statements: [{ place: rows[2].place, verdict: 'differs', conflict: at(answer, '五日'), links: [] }],
    });
    assert.deepEqual(
      rowsOf(view),
      lines.map((line) => line.split('\t')),
    );
    assert.deepEqual([view.one('thead').all('th').length, view.texts('.ev-conflict')], [3, ['五日']]);
    assert.equal(view.one('table').all('.ev-marker').length, 1);
    assert.match(view.text, /^见下表\s*序号.*乙完$/);
  });
});
