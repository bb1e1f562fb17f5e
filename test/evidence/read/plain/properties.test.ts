import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findFigures } from '../../../../lib/evidence/read/figures/find-figures.ts';
import { plainSpan, rawSpan } from '../../../../lib/evidence/read/plain/rewrite.ts';
import { toPlain } from '../../../../lib/evidence/read/plain/to-plain.ts';
import { findMarks } from '../../../../lib/evidence/read/marks.ts';
import { seeded } from '../../../support/seed.ts';

const { raw } = String;
const spaced = (text: string) => text.split('').join(' ');

/** A figure as a clean text has it, and then as parsers do. */
const FIGURES = [
  ['二十五日', spaced('二十五日'), '二十\n五日', '\u2f06\u2f17五\u2f47', '二十<br>五日'],
  ['45个工作日', '45&nbsp;个工作日', '&#52;5个工作日', '$4 5$ 个工作日', raw`\(45\)个工作日`, '4 5 个工作日'],
  ['2.5%', raw`2\.5\%`, raw`$2 . 5 \%$`, '2. 5%', '２．５％'],
  ['80 km/h', raw`$8 0 \mathrm { k m / h }$`, raw`$$80\,\text{km/h}$$`, '8 0 k m / h', '80 ㎞/h'],
  ['-18 ℃', raw`$- 1 8 ^ { \circ } \mathrm { C }$`, '&minus;18 &deg;C', raw`\-18℃`, '−18<sup>o</sup>C'],
  ['4.5×10¹²', '4.5&times;10<sup>12</sup>', raw`$4.5 \times 10^{12}$`, '4.5×10^12', '4.5E+12'],
  ['160,000 km', raw`$160{,}000\ \mathrm{km}$`, '160，000 km', raw`$160\,000$ km`],
  ['12 m²', '12 m<sup>2</sup>', raw`$1 2 \mathrm { m } ^ { 2 }$`, '12㎡'],
  ['GB 7258-2017', raw`GB 7258\-2017`, spaced('GB7258-2017'), 'GB&nbsp;7258&mdash;2017'],
];
const AROUND_A_FIGURE = ['%', '**%**', '<span style="top:31px">%</span>', '<b>%</b>'];
const AROUND_A_SENTENCE = [
  '%',
  '<p id="s14">%</p>',
  '\n<table><tr><td rowspan="6">%</td><td>注</td></tr></table>\n',
  '\n\n- %\n',
  '%![图9](images/33/p_71.jpg)',
  '%<!-- page 58 -->',
  '%(cid:77)(cid:902)，',
  '%[详情](https://example.org/2044/19)',
  '%![](data:image/png;base64,Qk02AAAA77)',
  '%<sup>3</sup>',
  '%[ID:4]',
];
const within = (frame: string, text: string) => frame.replace('%', () => text);

const sentence = fc.constantFrom(...FIGURES).chain((spellings) =>
  fc
    .record({
      lead: fc.constantFrom('限值为', '不得超过', '试验条件应不低于'),
      spelling: fc.constantFrom(...spellings),
      inner: fc.constantFrom(...AROUND_A_FIGURE),
      outer: fc.constantFrom(...AROUND_A_SENTENCE),
    })
    .map(({ lead, spelling, inner, outer }) => ({
      clean: `${lead}${spellings[0]}。`,
      dressed: within(outer, `${lead}${within(inner, spelling)}。`),
      spelling,
    })),
);
const article = fc.array(sentence, { minLength: 1, maxLength: 6 });

const PIECES = raw`<table> </table> <tr> </tr> <td> </td> <th·colspan=2> <sup> </sup> <sub> <h1> </h1> <li> <br> <!-- --> < > &amp; &#0; &#xd800; & $ $$ \( \) \[ \] \frac \mathrm \text{ { } ^ _ \ ![ [ ] ]( ) http://a.b data:a;base64, | |---| #· -· * ** (cid:1) ##1$$ [1] ID: 1 5 . , 十 五 日 甲 a · · 😀 ⼗ ㎡ .pdf -`;
const anyText = fc
  .array(
    fc.oneof(
      {
        weight: 8,
        arbitrary: fc.constantFrom(
          ...PIECES.split(' ').map((piece) => piece.replace('·', ' ')),
          '\n',
          '\n',
          '\r\n',
        ),
      },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 2 }) },
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((pieces) => pieces.join(''));

function figuresOf(text: string) {
  const plain = toPlain(text);
  return [...findFigures(plain.text, findMarks(plain.text))].map(({ states, needs, ...span }) => {
    const { start, end } = rawSpan(plain, span);
    return { facts: [states[0], needs[0]], source: text.slice(start, end) };
  });
}

describe('toPlain, for any article', () => {
  it('gives the same figures in any mix of markup as in clean text', () => {
    fc.assert(
      fc.property(article, (sentences) => {
        const factsOf = (form: 'clean' | 'dressed') =>
          figuresOf(sentences.map((each) => each[form]).join('')).map(({ facts }) => facts);
        assert.equal(factsOf('clean').length, sentences.length);
        assert.deepEqual(factsOf('dressed'), factsOf('clean'));
      }),
      seeded(),
    );
  });

  it('maps each figure back to its own spelling', () => {
    fc.assert(
      fc.property(article, (sentences) => {
        assert.deepEqual(
          figuresOf(sentences.map(({ dressed }) => dressed).join('')).map(({ source }) => source),
          sentences.map(({ spelling }) => spelling),
        );
      }),
      seeded(),
    );
  });
});

describe('toPlain, for any text', () => {
  it('maps every character back in order, and forth again', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const plain = toPlain(text);
        let previous = 0;
        for (let at = 0; at < plain.text.length; at++) {
          const span = rawSpan(plain, { start: at, end: at + 1 });
          assert.ok(previous <= span.start && span.start < span.end && span.end <= text.length);
          if (plain.text[at] === '甲') assert.match(text.slice(span.start, span.end), /甲/);
          const again = plainSpan(plain, span);
          assert.ok(again.start <= at && at < again.end);
          previous = span.start;
        }
      }),
      seeded(1000),
    );
  });

  it('gives parts in order, with every cell in a row and every row on one line of a table', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const { parts, text: plain } = toPlain(text);
        parts.forEach(({ kind, start, end }, i) => {
          assert.ok((parts[i - 1]?.start ?? 0) <= start && start <= end && end <= plain.length);
          const isIn = (outer: string) =>
            parts.slice(0, i).some((part) => part.kind === outer && end <= part.end);
          if (kind === 'cell') assert.ok(isIn('row'));
          if (kind === 'row') assert.ok(isIn('table') && !plain.slice(start, end).includes('\n'));
        });
      }),
      seeded(1000),
    );
  });

  it('never throws, nor do the readers of figures and marks, whose spans never overlap', () => {
    fc.assert(
      fc.property(anyText, fc.constantFrom(1, 1, 1, 50), (text, times) => {
        const plain = toPlain(text.repeat(times));
        const marks = [...findMarks(plain.text)];
        marks.forEach(({ start }, i) => assert.ok((marks[i - 1]?.end ?? 0) <= start));
        for (const { start, end } of findFigures(plain.text, marks)) {
          assert.ok(start < end && marks.every((mark) => end <= mark.start || mark.end <= start));
        }
      }),
      seeded(),
    );
  });

  it('reads the deepest formula', () => {
    assert.equal(toPlain(`$$${'{'.repeat(1490)}\\le 5$$`).text, '≤5');
  });
});
