import assert from 'node:assert/strict';
import { rawSpan } from '../../../lib/evidence/read/plain/rewrite.ts';
import { toPlain } from '../../../lib/evidence/read/plain/to-plain.ts';
import { findMarks } from '../../../lib/evidence/read/marks.ts';

function marksOf(answer: string) {
  const plain = toPlain(answer);
  return Array.from(findMarks(plain.text), (mark) => {
    const { start, end } = rawSpan(plain, mark);
    const sources = mark.ranges.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, i) => first + i),
    );
    return { raw: answer.slice(start, end), sources, fromZero: mark.fromZero };
  });
}

const cited = (answer: string) => marksOf(answer).flatMap(({ sources }) => sources);

/** Each is one mark, found whole, wherever it stands in a sentence. */
function assertMarks(marks: string[], sources: number[], fromZero = false) {
  for (const raw of marks) {
    for (const answer of [`十日内备案${raw}。`, `十日内备案。${raw}`, `File within ten days ${raw}.`]) {
      assert.deepEqual(marksOf(answer), [{ raw, sources, fromZero }], answer);
    }
  }
}

describe('findMarks', () => {
  it('reads a mark in any of its usual forms', () => {
    for (const mark of [
      '[2]',
      '【2】',
      '［２］',
      '[^2]',
      '[ 2 ]',
      '[来源2]',
      '[Source 2]',
      '【2†source】',
      '\\[2\\]',
    ]) {
      assert.deepEqual(cited(`十日内${mark}。`), [2], mark);
    }
  });

  it('reads lists and ranges', () => {
    for (const marks of ['[1][2][3]', '[1,2, 3]', '[1-3]', '【1、2，3】', '[1, 2–3]', '[3-1]']) {
      assert.deepEqual(cited(marks), [1, 2, 3], marks);
    }
  });

  it('takes no document number, year or interval for a mark', () => {
    assert.deepEqual(cited('国发[2019]3号，国发[98]12号，[2020]，[0, 5]，[50-120]，[a]，[1.5]，[]'), []);
  });

  it('reads marks in words', () => {
    assertMarks(
      ['（参考文档3）', '(来源：3)', '（见资料3）', '（来源：文档3）', '【知识库3】', '[法规3]', '[文档三]'],
      [3],
    );
    assertMarks(
      ['(Source 3)', '(see passage 3)', '[doc3]', '[ref_3]', '[cite: 3]', '[citation:3]', '[[citation:3]]'],
      [3],
    );
    assertMarks(['（依据3）', '[证据3]', '【检索结果3】', '[段落3]', '[webpage 3]', '[#3]'], [3]);
    assertMarks(['（引自文档3）', '（信息来源：资料3）', '[3, p. 41]', '（来源3，第二段）'], [3]);
    assertMarks(['（参考资料1、3）', '(Sources 1 and 3)', '[文档1, 文档3]', '[cite: 1, 3]'], [1, 3]);
  });

  it('reads marks in markup, and maps them back to all of it', () => {
    assertMarks(
      ['<sup>3</sup>', '<sup>[3]</sup>', '³', '$^{[3]}$', '^[3]^', '[^3^]', '[[3]]', '<ref>[3]</ref>'],
      [3],
    );
    assertMarks(['[3](https://example.org/7)', '[[3]](#note-7)', '<sup><a href="#7">3</a></sup>'], [3]);
    assertMarks(
      ['<sup>1,2</sup>', '<sup>1-2</sup>', '<sup>[1][2]</sup>', '<sup>1</sup><sup>2</sup>'],
      [1, 2],
    );
    assert.deepEqual(cited('GB 7258-2017<sup>3</sup>'), [3]);
  });

  it('counts from zero where the form does', () => {
    assertMarks(['[ID:2]', '[ID: 2]', '【ID：2】', '(ID:2)', 'ID:2', '##2$$'], [3], true);
    assertMarks(['[ID:0, ID:1]', '[ID:0,1]'], [1, 2], true);
    assert.deepEqual(cited('甲 ##0$$，乙 ##4$$##1$$'), [1, 5, 2]);
  });

  it('points nowhere with a mark whose target cannot be known', () => {
    assertMarks(
      [
        '[64f0c1d2e3a4b5c6d7e8f901](CITE)',
        '[2](QUOTE)',
        '[64f0c1d2e3a4b5c6d7e8f901]',
        '[chunk_id: 7]',
        '[ID:a81f3]',
      ],
      [],
    );
    assertMarks(
      [
        '【12:3†rules.pdf】',
        '【7†L4-L9】',
        '\ue200filecite\ue202turn0file2\ue201',
        ':contentReference[oaicite:2]{index=2}',
      ],
      [],
    );
    assertMarks(
      ['[cite_start]', '[Source ID: 7]', '[注3]', '【6:1】', '\\cite{a7}', '[Data: Sources (14, 27)]'],
      [],
    );
  });

  it('takes no power, and no pointer into a document, for a mark', () => {
    assert.deepEqual(
      marksOf('9 m<sup>2</sup>，4 cm³，3米²，m/s²，10<sup>11</sup>，min<sup>-1</sup>，Ca²⁺，¹⁴C'),
      [],
    );
    assert.deepEqual(marksOf('（附件2）（表3）（2）(Article 4)（文件30日内提交）'), []);
  });

  it('reads a mark before a number', () => {
    assert.deepEqual(cited('见[1]3号车'), [1]);
  });
});
