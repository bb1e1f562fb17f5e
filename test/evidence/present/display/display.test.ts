import assert from 'node:assert/strict';
import fc from 'fast-check';
import { keep, stretchesAround } from '../../../../lib/evidence/present/display/kept.ts';
import { seeded } from '../../../support/seed.ts';
import { CHINESE, recordOf, resultOf } from '../../../view/samples.ts';

const FILLER = '本条另有规定的除外。';
const SENTENCE = '生产者应当保存车辆的检验记录，保存期不得少于十年。';
const WRONG = SENTENCE.replace('十', '五');

describe('a display', () => {
  it('repeats no text that the result holds', () => {
    const { display } = resultOf(CHINESE);
    assert.equal(display.answer, undefined);
    assert.deepEqual(
      display.sources.map(({ text }) => text !== undefined),
      [false, false, true],
    );
  });

  it('holds whole a passage and an answer that were cut for the model', () => {
    const [answer, text] = [FILLER.repeat(300), FILLER.repeat(500)];
    const { result, display } = resultOf({ answer, sources: [{ text }] }, 2000);
    assert.ok(result.answer_uri && result.sources[0].truncated);
    assert.deepEqual([display.answer, display.answer_uri, display.sources], [answer, undefined, [{ text }]]);
  });

  it('keeps the linked sentence of a passage that is too long for it', () => {
    const text = FILLER.repeat(3000) + SENTENCE + FILLER.repeat(3000);
    const { result, display } = resultOf({ answer: `${WRONG}[1]`, sources: [{ text }] });
    const [source] = display.sources;
    const [link] = display.statements[0].links;
    assert.equal(source.whole_uri, result.sources[0].uri);
    assert.match(source.text, /^…本条.*…$/);
    assert.deepEqual(
      [source.text.slice(...link.place), source.text.slice(...link.conflict)],
      [SENTENCE, '十年'],
    );
  });

  it('leaves out the bytes of a picture in the answer, and moves the places after it', () => {
    const answer = `![图](data:image/png;base64,${'A'.repeat(5000)})\n\n${WRONG}[1]`;
    const { display } = recordOf({ answer, sources: [{ text: SENTENCE }] });
    assert.equal(display.answer, `…\n\n${WRONG}[1]`);
    assert.equal(display.answer.slice(...display.statements.at(-1).conflict), '五年');
    assert.equal(display.answer.slice(display.marks[0].start), '[1]');
  });

  it('draws no table that has lost rows', () => {
    const text = `<table>${'<tr><td>甲阶段</td><td>60</td></tr>'.repeat(4600)}</table>`;
    const [source] = resultOf({ answer: '见表', sources: [{ text }] }).display.sources;
    assert.equal(source.parts, undefined);
    assert.match(source.text, /^甲阶段 \| 60\n甲阶段/);
  });

  it('lists a late statement that differs, and counts those that it leaves out', () => {
    const { display } = resultOf({ answer: SENTENCE.repeat(300) + WRONG, sources: [{ text: SENTENCE }] });
    assert.deepEqual([display.statements.length, display.statements.at(-1).verdict], [200, 'differs']);
    assert.deepEqual(display.counts, { linked: 300, reworded: 0, differs: 1, not_found: 0, not_checked: 0 });
  });

  it('flags the figures and marks that the warnings leave out', () => {
    const figures = Array.from({ length: 20 }, (_, i) => `${101 + i}元`);
    const answer = `罚款${figures.join('、')}[8][9]。`;
    const { result, display } = resultOf({ answer, sources: [{ text: '处以罚款。' }] });
    assert.equal(result.warnings.length, 12);
    assert.deepEqual(
      display.flags.map(({ place }) => answer.slice(...place)),
      [...figures, '[8]', '[9]'],
    );
  });

  it('stays small however long the reply is', () => {
    const sources = Array.from({ length: 20 }, () => ({
      doc_title: '题'.repeat(9000),
      text: FILLER.repeat(1000) + SENTENCE,
    }));
    const { display } = resultOf({ answer: `${WRONG}[1-20]`.repeat(2000), sources });
    assert.ok(JSON.stringify(display).length < 200_000);
    assert.ok(display.answer_uri);
  });

  it('gives each span that it keeps a place with the same words', () => {
    const text = fc.string({
      unit: fc.constantFrom('甲', '。', '1', '𠮷', '\n'),
      minLength: 1,
      maxLength: 200,
      size: 'max',
    });
    fc.assert(
      fc.property(
        text,
        fc.array(fc.tuple(fc.nat(), fc.nat(20)), { maxLength: 4 }),
        fc.nat(200),
        (whole, picks, room) => {
          const spans = picks.map(([at, length]) => ({
            start: at % whole.length,
            end: Math.min(whole.length, (at % whole.length) + length),
          }));
          const kept = keep(whole, stretchesAround(whole, spans, room));
          for (const span of spans)
            assert.equal(kept.text.slice(...kept.placeOf(span)), whole.slice(span.start, span.end));
        },
      ),
      seeded(),
    );
  });
});
