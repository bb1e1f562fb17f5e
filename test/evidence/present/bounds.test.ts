import assert from 'node:assert/strict';
import fc from 'fast-check';
import { asReplySource, draftMarkdown, examine, resultMarkdown } from '../../../lib/evidence/index.ts';
import { seeded } from '../../support/seed.ts';
import { codesOf, examined, filler, resultOf } from './results.ts';

const RULE = '经营者应当保存维修记录三年。';
const WRONG = '经营者应当保存维修记录五年[1]。';
const quotesOf = ({ statements }: any) => statements.flatMap(({ evidence }) => evidence);
const quotedChars = (result) => quotesOf(result).reduce((sum, { quote }) => sum + quote.length, 0);

describe("a result's statements", () => {
  it('stop at 60, keep one that differs, and say how many were left out', () => {
    const { result, whole } = examined(RULE.repeat(70) + WRONG, [RULE]);
    assert.deepEqual(
      [result.statements!.length, result.statements!.at(-1)!.verdict, result.statements_omitted],
      [60, 'differs', 11],
    );
    assert.match(resultMarkdown(result), /^Statements: 59 linked, 1 differs, 11 more left out\.$/m);
    assert.equal(whole!.statements.length, 71);
  });

  it('past the cut are listed only if they differ, with their text and no offsets', () => {
    const { statements, answer } = resultOf(RULE.repeat(30) + WRONG, [RULE], 200);
    const pastTheCut = statements!.filter(({ end }) => end === undefined || end > answer.length);
    assert.deepEqual(
      pastTheCut.map(({ start, end, verdict, text, evidence }) => [start, end, verdict, text, evidence]),
      [[undefined, undefined, 'differs', WRONG, [{ source: 1, quote: RULE }]]],
    );
  });

  it('come with a notice if some were not compared', () => {
    assert.deepEqual(codesOf(resultOf('是。'.repeat(2001), [RULE]).notices), ['statements_not_checked']);
  });

  it('are printed with their quotes if they differ, and named if they were not found', () => {
    const unfounded = ['轮胎气压每周检查', '驾驶员佩戴头盔上岗', '仓库配备灭火器材', '广告标明油耗数值'];
    const markdown = resultMarkdown(resultOf(`${WRONG}${unfounded.join('。')}。`, [RULE]));
    const [warnings, rest] = markdown.split('## Answer');
    assert.match(
      warnings,
      /^- differs \(unsupported_figure\): "经营者.*五年\[1\]。".*\n {2}- Source \[1\] says: ".*三年。"$/m,
    );
    assert.doesNotMatch(warnings, /轮胎/);
    assert.match(rest, /^Statements: 1 differs, 4 not_found\.(\n- No close source sentence: .*){3}\n\n/m);
  });
});

describe('a cut passage', () => {
  it('keeps each linked sentence, however far apart', () => {
    const other = '托修方有权查阅车辆的维修档案。';
    const { sources } = resultOf(
      `${RULE}[1]${other}[1]${filler(1)}[2]`,
      [filler(80) + RULE + filler(80) + other + filler(80), filler(300)],
      150,
    );
    assert.ok(sources[0].text.includes(RULE) && sources[0].text.includes(other), sources[0].text);
  });

  it('keeps the figure of a sentence that does not fit', () => {
    const passage = `经营者保存维修记录三年，${'并且妥善保管其他材料，'.repeat(20)}不得销毁。`;
    assert.match(resultOf(WRONG, [passage], 50).sources[0].text, /三年/);
  });
});

describe('a draft', () => {
  it("is checked against a citation's clause, page and status", () => {
    const source = { text: RULE, clause: '4.2', section_title: '记录', page: 9, status: '废止' };
    const [[, passage]] = examined('答', [source]).wholeTexts;
    assert.deepEqual([passage.clause, passage.page, passage.status], ['4.2, 记录', '9', '废止']);
    const reply = { answer: '按第4.2条，经营者应当保存维修记录三年[1]。', sources: [asReplySource(passage)] };
    const { result }: any = examine({ kind: 'draft', question: '', reply, maxChars: 1000 });
    assert.deepEqual([result.warnings, codesOf(result.notices)], [[], ['source_not_in_force']]);
    assert.match(draftMarkdown(result), /^Statements: 1 linked\.$/m);
  });
});

describe('any result', () => {
  const piece = fc.constantFrom(
    RULE,
    WRONG,
    '罚款不得超过2万元[2]。',
    'The tank shall hold at least 40 L. ',
    '<table><tr><td>NOx</td><td>35&nbsp;mg/km</td></tr></table>',
    '![](data:image/png;base64,AAAA)',
    '$1 5 \\mathrm{mm}$',
    '保 存 十 五 年',
    '</think>',
    '[ID:0]',
    '𠮷',
    '\n',
  );
  const text = fc.string({ unit: piece, maxLength: 25, size: 'max' });

  it('stays within its budget, and quotes only what its passages hold', () => {
    const budgets = fc.integer({ min: 100, max: 1200 });
    fc.assert(
      fc.property(text, fc.array(text, { maxLength: 4 }), budgets, (answer, passages, budget) => {
        const result = resultOf(answer, passages, budget);
        const shown = result.answer + result.sources.map((source) => source.text).join('');
        assert.ok(shown.length <= budget && quotedChars(result) <= budget / 2);
        for (const { source, quote } of quotesOf(result))
          assert.ok(
            quote && quote.length <= 300 && quote.isWellFormed() && passages[source - 1].includes(quote),
          );
        for (const { start = 0, end = 0 } of [...result.marks!, ...result.statements!])
          assert.ok(start <= end && end <= result.answer.length);
        for (const statement of result.statements!.filter((each) => each.text && each.end))
          assert.equal(result.answer.slice(statement.start, statement.end), statement.text);

        const quotedLines = resultMarkdown(result).match(/(?<=^> ).*/gm) ?? [];
        assert.ok(quotedLines.join('').length <= budget);
      }),
      { ...seeded(100), endOnFailure: true },
    );
  });

  it('has a bounded size, however many of its statements differ', () => {
    const wrong = (_, i) => `经营者应当保存维修记录${i + 100}年${'啊'.repeat(300)}[1-99]。`;
    const passage = RULE + filler(9);
    const sources = Array.from({ length: 100 }, () => ({ text: passage, status: '废止' }));
    const result = resultOf(Array.from({ length: 100 }, wrong).join(''), sources);
    assert.equal(result.statements!.filter(({ verdict }) => verdict === 'differs').length, 60);
    assert.ok(JSON.stringify(result).length < 80_000 && resultMarkdown(result).length < 60_000);
  });
});
