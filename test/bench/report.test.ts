import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { PARTS } from '../../bench/parts/index.ts';
import { chart } from '../../bench/report/chart.ts';
import { withSections } from '../../bench/report/page.ts';
import { table } from '../../bench/report/table.ts';
import { type Target, targetTable, verdict } from '../../bench/report/targets.ts';

describe("the benchmark's report", () => {
  it('judges a target by its unrounded value, and never passes what was not measured', () => {
    const judge = (value, is: Target['is']) => verdict({ name: '', value, is, limit: 5 });
    assert.deepEqual(
      [judge(5, 'at most'), judge(5, 'at least'), judge(4.99, 'under')],
      ['met', 'met', 'met'],
    );
    for (const missed of [judge(5.001, 'at most'), judge(5, 'under'), judge(4.9, 'at least')])
      assert.equal(missed, 'missed');
    assert.equal(judge(NaN, 'at most'), 'missed');
    assert.equal(judge(undefined, 'at most'), 'skipped');
  });

  it('shows a missed target as missed', () => {
    const text = targetTable([{ name: 'CPU', value: 1.55, digits: 2, is: 'at most', limit: 1.5 }]);
    assert.match(text, /CPU +\| +1\.55 \| at most 1\.5: missed/);
  });

  it('writes tables as the formatter would, so that a refreshed page passes the lint', async () => {
    const text = `${table(['Server', 'n'], [['a', '10.5×']])}\n`;
    assert.equal(await format(text, { parser: 'markdown' }), text);
  });

  it('draws bars in proportion, from zero', () => {
    const bars = [4, 2, 0].map((value) => ({ name: 'a < b', value, label: '' }));
    const svg = chart([{ title: 'CPU', bars }]);
    const widths = [...svg.matchAll(/class="theirs".*width="(\d+)"/g)].map(([, width]) => Number(width));
    assert.deepEqual(widths, [350, 175, 0]);
    assert.match(svg, /a &lt; b/);
  });

  it('replaces only what lies between the markers', () => {
    const page = (inner) => `before\n<!-- bench:cpu -->${inner}<!-- /bench:cpu -->\nafter`;
    assert.equal(withSections(page('old'), { cpu: '$& new' }), page('\n\n$& new\n\n'));
    assert.throws(() => withSections(page(''), { slow: '' }), /bench:slow/);
  });

  it('finds a place for every section in the manual', () => {
    const page = readFileSync(new URL('../../docs/benchmark.md', import.meta.url), 'utf8');
    for (const name of ['machine', 'targets', ...Object.keys(PARTS)])
      assert.ok(withSections(page, { [name]: 'A new table' }).includes('A new table'));
  });
});
