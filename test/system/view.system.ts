// The view as a person works it. The card frames it here; the pages have tests of their own.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { exportHtml } from '../../lib/view/export.tsx';
import { useFolder } from '../support/cli.ts';
import { CHINESE, MARKED_UP, recordOf, resultOf, withVerdicts } from '../view/samples.ts';
import { watchForMarkup } from './browser-steps.ts';
import { asToolResult, showCard } from './chat.ts';
import { useChromium } from './chromium.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const DESK = { viewport: { width: 1200, height: 700 } };

const FILLER = '本条另有规定的除外。\n'.repeat(60);
const MANY = {
  answer: `${FILLER}\n生产者应当保存检验记录十年。[18]`,
  sources: Array.from({ length: 20 }, (_, i) => ({
    text: i === 17 ? `${FILLER}生产者应当保存检验记录十年。\n${FILLER}` : FILLER,
  })),
};

/** Resolves once all of the element is on the screen, whatever frames and boxes it is in. */
const inSight = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve, reject) => {
        new IntersectionObserver((seen) => seen.at(-1).intersectionRatio > 0.9 && resolve(true), {
          threshold: 0.9,
        }).observe(element);
        setTimeout(() => reject(new Error('It is out of sight.')), 5000);
      }),
  );

describe('the evidence view, in Chromium', () => {
  const open = useChromium();
  const folder = useFolder();

  async function show(page, shown) {
    const { card, tell } = await showCard(page);
    await tell('sendToolResult', asToolResult(shown));
    await page.waitForFunction(() => document.querySelector('iframe').offsetHeight > 200);
    return card;
  }

  for (const [name, options] of Object.entries({ 'on a phone': PHONE, 'on a desk': DESK })) {
    it(`brings a mark's sentence in sight among many long sources, and prints them all, ${name}`, async () => {
      const page = await open('about:blank', options);
      const card = await show(page, resultOf(MANY));
      assert.equal(await page.evaluate(() => scrollY), 0);
      await card.locator('.ev-cite').click();
      const sentence = card.locator('#source-18 mark');
      assert.equal(await sentence.textContent(), '生产者应当保存检验记录十年。');
      await inSight(sentence);

      await card.locator('.ev-back').click();
      await inSight(card.locator('.ev-cite:focus span'));

      await page.emulateMedia({ media: 'print' });
      const whole = await card
        .locator('.ev-passage')
        .evaluateAll(
          (all) => all.filter((one) => one.clientHeight > 0 && one.clientHeight >= one.scrollHeight).length,
        );
      assert.equal(whole, 20);
    });
  }

  it('shows a chosen statement above its provision, and steps through them by keyboard', async () => {
    const page = await open('about:blank', DESK);
    const card = await show(page, withVerdicts());
    const shows = (words) => card.locator('.ev-chosen .ev-said', { hasText: words }).waitFor();
    await card.locator('.ev-answer').getByText('安装高度').click();
    await shows('安装高度');
    assert.deepEqual(await card.locator('.ev-chosen mark').allTextContents(), ['安装', '离地', '越野车除外']);
    assert.equal(await card.locator('#source-1 mark').innerText(), '离地高度不得低于500 mm，越野车除外。');

    // It passes the statement that has nothing to show, and goes round at the ends.
    for (const [key, words] of [
      ['ArrowRight', '本项目'],
      ['ArrowLeft', '安装高度'],
      ['ArrowLeft', '光色应为'],
      ['ArrowLeft', '灯光须是'],
    ]) {
      await page.keyboard.press(key);
      await shows(words);
    }
    await inSight(card.locator('.ev-chosen'));

    // To the passage and back, and then back to the text.
    await card.locator('.ev-chosen .ev-from').press('Enter');
    await card.locator('.ev-passage:focus').press('Escape');
    await card.locator('.ev-chosen .ev-from:focus').press('Escape');
    await card.locator('.ev-chosen').waitFor({ state: 'detached' });
    await card.locator('p', { hasText: '灯光须是' }).locator('.ev-marker:focus').press('Enter');
    await shows('灯光须是');
  });

  it('fits a phone, with marks that are easy to tap', async () => {
    const card = await show(await open('about:blank', PHONE), resultOf(CHINESE));
    await card.locator('.ev-marker').last().tap();
    await card.locator('#source-3 table').waitFor();
    await inSight(card.locator('.ev-chosen'));
    const sizes = await card
      .locator('button:visible')
      .evaluateAll((all) => all.map((one: any) => Math.min(one.offsetWidth, one.offsetHeight)));
    assert.ok(sizes.length > 5 && Math.min(...sizes) >= 44, String(sizes));
    assert.equal(await card.locator('html').evaluate((html) => html.scrollWidth - html.clientWidth), 0);
  });

  async function openExport(sample) {
    writeFileSync(
      folder.file('record.html'),
      exportHtml({ record: recordOf(sample), sha256: 'ab'.repeat(32), url: '', language: 'zh-CN' }),
    );
    const page = await open('about:blank', { offline: true, colorScheme: 'dark' });
    const effects = watchForMarkup(page);
    await page.goto(pathToFileURL(folder.file('record.html')).href);
    return { page, effects };
  }

  it('as an export, opens offline with its style, leads from a mark to its source, and prints dark on light', async () => {
    const { page } = await openExport(CHINESE);
    const ink = () => page.locator('h1').evaluate((heading) => getComputedStyle(heading).color);
    assert.equal(await ink(), 'rgb(230, 234, 232)');
    await page.getByRole('link', { name: '来源 3', exact: true }).click();
    await inSight(page.locator('#source-3 table'));
    await page.emulateMedia({ media: 'print' });
    assert.equal(await ink(), 'rgb(27, 35, 34)');
  });

  it('as an export, prints wide tables within the paper, and splits no figure in them', async () => {
    const table = (cells) => ({ text: `<table><tr><td>${cells.join('</td><td>')}</td></tr></table>` });
    const sources = [
      table(Array.from({ length: 20 }, (_, i) => 1001 + i)),
      table([1_000_000, FILLER.replaceAll('\n', '')]),
      table([1760, 'x'.repeat(300)]),
    ];
    const { page } = await openExport({ answer: '见表', sources });
    // A4, less the margins.
    await page.setViewportSize({ width: 672, height: 986 });
    await page.emulateMedia({ media: 'print' });
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 672);
    const lines = await page.getByRole('cell', { name: /^\d+$/ }).evaluateAll((cells) =>
      cells.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return new Set(Array.from(range.getClientRects(), ({ top }) => top)).size;
      }),
    );
    assert.deepEqual(lines, Array(22).fill(1));
  });

  it('as an export, runs and loads nothing that a question, an answer, a title or a passage holds', async () => {
    const { page, effects } = await openExport(MARKED_UP);
    assert.equal(await page.locator('h1').textContent(), MARKED_UP.question);
    assert.deepEqual(await effects(page.locator('body')), []);
  });
});
