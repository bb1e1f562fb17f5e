import assert from 'node:assert/strict';
import fc from 'fast-check';
import { warningSchema } from '../../../lib/contract/warning.ts';
import { flagged } from '../read/figures/flagged.ts';
import { run } from './run.ts';

function check(answer: string, passages: string[], question = '') {
  return run(answer, passages, question).warnings.map((warning) => warningSchema.parse(warning));
}
const codes = (...args: Parameters<typeof check>) => check(...args).map(({ code }) => code);

describe('the warnings on an answer', () => {
  it('warns of a figure that is in no source, spelled as in the answer', () => {
    assert.deepEqual(check('应在**１５**个工作日内备案[2]。', ['无关', '十个工作日内备案']), [
      {
        code: 'unsupported_figure',
        figure: '１５个工作日',
        message: '"１５个工作日" was not found in the sources.',
      },
    ]);
  });

  it('looks in every source, cited or not', () => {
    assert.deepEqual(check('10日内[1]', ['无关', '十日内']), []);
  });

  it('looks in titles, clause fields and pages', () => {
    assert.deepEqual(flagged('GB 7258-2017第十二条，第8页', '无关', ['GB7258—2017', '第12条', 'p. 8']), []);
    assert.deepEqual(flagged('第十二条', '无关', ['12']), []);
    assert.deepEqual(flagged('第4.1条', '无关', ['4.1 示例条款']), []);
    assert.deepEqual(flagged('12日，第十二条', '无关', ['p. 12']), ['12日', '第十二条']);
  });

  it('warns once of a value, however often and in whatever spelling it comes', () => {
    assert.deepEqual(flagged('15日，即十五天，15日', '十日'), ['15日']);
  });

  it('tells apart a figure that only the question holds', () => {
    assert.deepEqual(codes('Yes, 15.', ['within 10 days'], 'Is it 15 days?'), ['figure_from_question']);
    assert.deepEqual(codes('是15天，罚2万元。', ['十日'], '是十五日吗？'), [
      'figure_from_question',
      'unsupported_figure',
    ]);
    assert.deepEqual(codes('Yes, 10 days.', ['within 10 days'], 'Is it 10 days?'), []);
  });

  it('warns once of each mark that points at no source', () => {
    const warnings = check('见[2][7]，[7]，[0]，[1-3]，国发[2019]3号', ['国发〔2019〕3号', '无关']);
    assert.deepEqual(
      warnings.map(({ code, figure }) => `${code} ${figure}`),
      ['dangling_citation [7]', 'dangling_citation [0]', 'dangling_citation [1-3]'],
    );
  });

  it('says that figures were not checked when the sources carry no text', () => {
    assert.deepEqual(codes('15日内[1][3]', ['', ' \n']), ['figures_not_checked', 'dangling_citation']);
  });

  it('without sources, says so only of an answer that has figures', () => {
    assert.deepEqual(codes('15日内[1]', []), ['no_sources', 'figures_not_checked', 'dangling_citation']);
    assert.deepEqual(codes('未找到相关规定。', []), ['no_sources']);
  });

  it('gives twelve warnings at most, of every kind, and says how many more there are', () => {
    const warnings = check(`${Array.from({ length: 40 }, (_, i) => `${i + 1}日`).join('，')}[9]`, ['无关']);
    assert.equal(warnings.length, 12);
    assert.equal(warnings[11].code, 'dangling_citation');
    assert.match(warnings[11].message, /29 more/);
  });

  it('says so, and accuses nothing, when there are too many numbers to read', () => {
    const flood = '7 '.repeat(40_000);
    assert.deepEqual(codes('15日', [`${flood}。15日`]), ['figures_not_checked']);
    assert.deepEqual(codes(`${flood}。15日`, ['7']), ['figures_not_checked']);
  });

  it('reads to the end of a very long passage', () => {
    assert.deepEqual(flagged('15日，16日', `${'生产者应当备案。'.repeat(60_000)}十五日`), ['16日']);
  });
});

describe('the warnings, for any text', () => {
  const PIECES =
    '0|1|2|5|12|15|500|2023|1,000|3.5|４|一|二|两|三|十|百|千|万|亿|零|点|半|分之|第|条|款|项|章|年|月|日|个|工作日|元|倍|每小时|公里|时速|至|以上|国|欧|号|同|%|$|§|S|GB|/T|UN R|Euro |Article |Articles |July |one |twenty|half| million| days| and | to |km|mg|/|h|b|-|.|,|:|、|(|)|（|）|[|]|*| |\n';
  const piece = fc.constantFrom(...PIECES.split('|'), '|');
  const figureLike = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join(''));
  const anyText = fc.oneof(
    figureLike,
    fc
      .array(fc.oneof(piece, fc.string({ unit: 'binary', maxLength: 3 }), fc.constant('\ud800')))
      .map((pieces) => pieces.join('')),
    fc.tuple(figureLike, fc.nat(60)).map(([text, times]) => text.repeat(times)),
  );
  const runs = { seed: 4, numRuns: 250 };

  it('never flags an answer that only quotes its sources', () => {
    const sentence = figureLike.map((text) => `${text}。`);
    const passages = fc.array(fc.array(sentence, { minLength: 1, maxLength: 4 }), {
      minLength: 1,
      maxLength: 5,
    });
    fc.assert(
      fc.property(
        passages,
        fc.array(fc.nat(), { minLength: 1, maxLength: 4 }),
        fc.constantFrom('', '\n', '[1] ', '\n- ', '规定：'),
        (sources, picks, joint) => {
          const sentences = sources.flat();
          const answer = picks.map((pick) => sentences[pick % sentences.length]).join(joint);
          assert.deepEqual(
            check(
              answer,
              sources.map((source) => source.join('')),
            ),
            [],
          );
        },
      ),
      runs,
    );
  });

  it('never throws, and its warnings are few, short and on one line', () => {
    const sources = fc.array(fc.record({ text: anyText, locator: fc.array(anyText, { maxLength: 2 }) }), {
      maxLength: 3,
    });
    fc.assert(
      fc.property(
        fc.record({ question: anyText, answer: anyText, sources }),
        ({ question, answer, sources }) => {
          const { warnings } = run(answer, sources, question);
          assert.ok(warnings.length <= 12 + Number(sources.length === 0));
          for (const warning of warnings) {
            assert.match(warningSchema.parse(warning).message, /^.{1,200}$/);
            assert.match(warning.figure ?? '-', /^.{1,48}$/);
            assert.ok(warning.message.isWellFormed());
          }
        },
      ),
      runs,
    );
  });
});
