import assert from 'node:assert/strict';
import fc from 'fast-check';
import { run } from './run.ts';

const SEEDED = { seed: 1, numRuns: 150 };
const oneOf = (words: string) => fc.constantFrom(...words.split('|'));
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((each) => each.join(''));

// Few words, so that the sources often contradict each other.
const rule = fc.oneof(
  joined(
    oneOf('|未经验收的，|验收合格的，|根据《电力法》，'),
    oneOf('运营者|销售者|由监管部门'),
    oneOf('应当|可以|不得|无需|不'),
    oneOf('保存充电记录|收取停车费用|标明“本站设备已经通过验收”'),
    oneOf('|三年以上|三年以下|至少5年|，处2万元以上5万元以下罚款|，不超过5万元'),
    oneOf('。'),
  ),
  joined(
    oneOf('The operator |The dealer '),
    oneOf('must |may |must not '),
    oneOf('keep the log|test each cable'),
    oneOf('. | for at least 3 years. | for at most 3 years. | within 5 days. '),
  ),
);
const noise = fc.oneof(
  rule,
  oneOf('[1]|[2-9]|\n|\n- |\n## |**|《|》|“|"|：|，|<td>|<table><tr><td>|</table>|&amp;|$|😀|第三条 '),
  fc.constantFrom('\n| a | 5日 |\n|-|-|\n', '充电记录😀'.repeat(70)),
  fc.string({ unit: 'binary', maxLength: 5 }),
);
const messy = fc.array(noise, { maxLength: 14 }).map((parts) => parts.join(''));

describe('the checks, on any text', function () {
  this.timeout(30_000);

  it('never throw, and quote at most 300 whole characters of a passage, twice at most', () => {
    fc.assert(
      fc.property(messy, fc.array(messy, { maxLength: 3 }), messy, (answer, sources, question) => {
        let last = 0;
        for (const { start = 0, end = 0, verdict, problem, evidence: links } of run(answer, sources, question)
          .statements) {
          assert.ok(last <= start && start < end && end <= answer.length);
          last = start;
          assert.equal(verdict === 'differs', problem !== undefined);
          assert.ok(links.length <= 2 && (verdict !== 'linked' || links.length > 0));
          for (const { source, quote } of links) {
            assert.ok(sources[source - 1].includes(quote));
            assert.ok(quote.length > 0 && quote.length <= 300);
            assert.doesNotMatch(quote, /\p{Surrogate}/u);
          }
        }
      }),
      SEEDED,
    );
  });

  it('link every statement of an answer that only quotes its sources', () => {
    const passages = fc.array(fc.array(rule, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 4 });
    const picks = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean()), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(passages, picks, (sources, chosen) => {
        const lines = chosen.map(([a, b, cites]) => {
          const rules = sources[a % sources.length];
          return `- ${rules[b % rules.length].trim()}${cites ? `[${(a % sources.length) + 1}]` : ''}`;
        });
        const { statements, warnings } = run(
          lines.join('\n'),
          sources.map((rules) => rules.join('')),
        );
        assert.deepEqual(warnings, []);
        assert.deepEqual(
          statements.map(({ verdict }) => verdict),
          lines.map(() => 'linked'),
        );
      }),
      SEEDED,
    );
  });
});
