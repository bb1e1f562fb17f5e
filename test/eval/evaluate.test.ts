import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildCases } from '../../eval/cases/build-cases.ts';
import { inChinese, valueOf } from '../../eval/cases/numbers.ts';
import { readArticles } from '../../eval/cases/read-articles.ts';
import { evaluate } from '../../eval/evaluate.ts';
import { flagged } from '../evidence/read/figures/flagged.ts';

const ANSWERS = [
  { passages: ['within 10 days'], answer: 'Ten days.', label: 'clean' },
  { id: 'wrong', passages: ['within 10 days'], answer: '15 days.', label: 'figure' },
  { id: 'asked', question: '15 days?', passages: ['within 10 days'], answer: '15 days.', label: 'Figure' },
].map((row) => JSON.stringify(row));

const RULES = `# 示例办法
第一条 生产者应当在十个工作日内备案。
第二条 逾期的，处五万元以上二十万元以下的罚款。
第三条 违反第二条的，并处货值百分之五的罚款。
第四条 最高不得超过每小时120公里。
第五条 记录保存三年。
第六条 本办法自2023年7月1日起施行。`;

describe('the evaluation', () => {
  let folder: string;
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'eval-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  function run(content: string | Uint8Array, ...flags: string[]): string {
    writeFileSync(join(folder, 'answers.jsonl'), content);
    return evaluate(['answers.jsonl', ...flags], folder).replace(/ +/g, ' ');
  }

  it('scores labelled answers, with figures from the question apart', () => {
    const report = run(ANSWERS.join('\n'), '--list');
    assert.match(report, /\| clean \| 1 \| 0 \(0\.0%\) \| 0 /);
    assert.match(report, /\| figure \| 2 \| 1 \(50\.0%\) \| 1 \(50\.0%\) /);
    assert.match(report, /^missed: asked$/m);
  });

  it('scores pairs by what is caught, doubted and linked', () => {
    const faithful = '生产者应在十个工作日内备案。';
    const pair = (kind: string, wrong: string) =>
      JSON.stringify({
        kind,
        sources: [{ text: RULES }],
        faithful,
        altered: wrong,
        wrong,
        evidence: { statement: faithful, source: 1, phrase: '备案' },
      });
    const report = run(
      [pair('seen', '生产者应在九个工作日内备案。'), pair('unseen', '生产者备案。')].join('\n'),
      '--list',
    );
    assert.match(
      report,
      /\| all \| 2 \| 0 \(0\.0%\) \| 1 \(50\.0%\) \| 0 \(0\.0%\) \| 0 \(0\.0%\) \| 2 \(100\.0%\) /,
    );
    assert.match(report, /^missed: line 2: unseen/m);
    assert.throws(
      () => run(pair('a', 'b').replace('"备案"', '"召回"')),
      /line 1: evidence.phrase: not in that source/,
    );
  });

  it('counts the verdicts of answers, with or without a label', () => {
    const row = (answer: string, label?: string) =>
      JSON.stringify({ sources: [{ text: RULES }], answer, label });
    const report = run([row('记录要保存三年。'), row('夜间电价享受政府补贴。', 'unsupported')].join('\n'));
    assert.match(
      report,
      /\| unsupported \| 1 \| 0 \(0\.0%\) \| 1 \(100\.0%\) \| 0 \(0\.0%\) \| 0 \(0\.0%\) \|$/m,
    );
    assert.match(report, /\| \(none\) \| 1 \| 0 \(0\.0%\) \| 1 \(100\.0%\) \| 0 /);
  });

  it('reads a file as Windows saves it', () => {
    assert.equal(
      run(Buffer.from(`\ufeff${ANSWERS.join('\r\n')}\r\n\r\n`, 'utf16le')),
      run(ANSWERS.join('\n')),
    );
  });

  it('names the fault of a bad file, and its line', () => {
    assert.throws(() => run(`${ANSWERS[0]}\n{oops`), /line 2: not JSON/);
    assert.throws(() => run('{"answer": "a", "label": "clean"}'), /line 1: passages: /);
    assert.throws(() => run('\n'), /holds no answers/);
    assert.throws(() => run(Buffer.from([0xff, 0xff, 0xff])), /not a text file/);
  });

  it('names the fault of a bad command line or folder', () => {
    assert.throws(() => evaluate([], folder), /Name one file or folder/);
    assert.throws(() => evaluate(['absent'], folder), /Cannot open .*absent/);
    assert.throws(() => evaluate(['.', '--seed', 'x'], folder), /--seed must be a whole number/);
    assert.throws(() => evaluate(['.'], folder), /holds no \.md or \.txt file/);
    writeFileSync(join(folder, 'a.md'), '第一条 十日内。');
    assert.throws(() => evaluate(['.'], folder), /No case can be built/);
  });

  it('builds the same cases for the same seed, each with five passages and one altered value', () => {
    writeFileSync(join(folder, 'rules.MD'), RULES);
    const build = (seed: number) => buildCases(readArticles(folder), { seed, count: 200, spread: 10 });
    assert.deepEqual(build(1), build(1));
    assert.notDeepEqual(build(1), build(2));
    for (const { sources, faithful, altered } of build(1)) {
      assert.equal(new Set(sources.map(({ text }) => text)).size, 5);
      assert.notEqual(faithful, altered);
      assert.ok(!RULES.includes(faithful), faithful);
    }
  });

  it('reports on a folder of regulations by kind of figure', () => {
    mkdirSync(join(folder, 'cn'));
    writeFileSync(join(folder, 'cn', 'rules.txt'), RULES);
    const report = evaluate(['.', '--cases', '500'], folder).replace(/ +/g, ' ');
    for (const kind of ['date', 'duration', 'percentage', 'speed']) {
      assert.match(report, new RegExp(String.raw`\| Chinese \| ${kind} \| \d+ \| \d+ \| \d+ \(100\.0%\)`));
    }
    assert.match(report, /\| Chinese \| all \| 500 \|.*\| 0 \(0\.0%\) \|$/m);
  });

  it('builds its cases with none of the code of the check', () => {
    const cases = new URL('../../eval/cases/', import.meta.url);
    for (const file of readdirSync(cases))
      assert.doesNotMatch(readFileSync(new URL(file, cases), 'utf8'), /lib\/evidence/);
  });

  it('agrees with the check on Chinese numerals', () => {
    for (let value = 1; value < 300_000_000; value += Math.ceil(value / 40)) {
      assert.equal(valueOf(inChinese(value)), value);
      assert.deepEqual(flagged(`${inChinese(value)}元，${value + 1}元`, `${value}元`), [`${value + 1}元`]);
    }
  });
});
