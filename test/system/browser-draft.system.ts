import assert from 'node:assert/strict';
import { strFromU8, unzipSync } from 'fflate';
import { until } from '../support/wire.ts';
import { MARKUP } from '../view/samples.ts';
import { useSite } from './browser-site.ts';
import {
  alertOn,
  answering,
  ask,
  differing,
  download,
  follow,
  press,
  sees,
  signIn,
  watchForMarkup,
} from './browser-steps.ts';
import { useChromium } from './chromium.ts';

const SOURCES = [
  { doc_title: '备案规定', text: '生产者应当在十个工作日内备案。' },
  { doc_title: '保存规定', text: '召回记录的保存期不得少于十年。' },
  { doc_title: '销售规定', text: '销售者获知产品存在缺陷的，应当立即停止销售。' },
];
const ANSWER =
  '生产者应当在10个工作日内备案[1]。召回记录的保存期不得少于10年[2]。销售者发现产品存在缺陷，应当马上停止销售[3]。';

const editor = (page) => page.locator('.draft textarea');

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor(page).press('ControlOrMeta+a');
  await editor(page).press('ControlOrMeta+v');
}

describe('an answer and its editor, in Chromium', () => {
  const site = useSite({ BACKEND_SEARCH_PATH: '/search' }, { records: true });
  const open = useChromium();
  let users = 0;

  async function signedIn(reply = {}, options = {}) {
    site.backend.answer = () => ({ answer: ANSWER, sources: SOURCES, ...reply });
    const page = await open(site.home, { permissions: ['clipboard-write'], ...options });
    await signIn(page, `writer-${++users}`);
    return page;
  }

  async function editing(reply = {}, options = {}) {
    const page = await signedIn(reply, options);
    await ask(page);
    await page.locator('.edit').click();
    await editor(page).waitFor();
    return page;
  }

  it('shows a linked, a reworded and, one click later, a differing statement, without asking the backend', async () => {
    const page = await editing();
    assert.equal(await editor(page).inputValue(), ANSWER);
    const counted = () =>
      page.locator('.ev-counts .ev-sign').evaluateAll((signs) => signs.map(({ dataset }) => dataset.verdict));
    assert.deepEqual(await counted(), ['reworded', 'linked']);
    await press(page, 'Show me: make one figure wrong');
    assert.match(await differing(page).innerText(), /20个工作日[^]*十个工作日/);
    assert.deepEqual(await counted(), ['differs', 'reworded', 'linked']);
    assert.equal(await page.getByRole('button', { name: 'Show me' }).count(), 0);
    assert.equal(site.backend.asked.length, 1);

    await press(page, 'Back to the original answer');
    await page.locator('.edit:focus').waitFor();
    assert.equal(await differing(page).count(), 0);
  });

  it('lets a user paste a table from Excel, correct a row, save it and download the workbook, in Chinese', async () => {
    const page = await editing({}, { locale: 'zh-CN' });
    const table =
      '序号\t事项\t要求\r\n1\t备案\t生产者应当在15个工作日内备案\r\n2\t记录\t召回记录的保存期不得少于10年\r\n';
    await paste(page, table);
    await sees(page, '下方结果尚未更新');
    await press(page, '核对');
    assert.match(await differing(page).innerText(), /15个工作日[^]*十个工作日/);
    assert.equal(await page.locator('.ev-answer tr').count(), 3);

    await editor(page).fill((await editor(page).inputValue()).replace('15', '10'));
    await page.getByLabel('请填写标题').fill('召回合规对照表');
    await press(page, '核对并保存');
    await sees(page, '您的文本及其来源已保存');
    assert.equal(await differing(page).count(), 0);
    const { name, bytes } = await download(page, '下载 Excel');
    assert.match(name, /\d{4}-\d\d-\d\d.*召回合规对照表.*\.xlsx$/);
    const cells = Object.values(unzipSync(bytes))
      .map((part) => strFromU8(part))
      .join('');
    assert.match(cells, /生产者应当在10个工作日内备案/);
    assert.doesNotMatch(cells, /15个工作日/);

    // The saved record is no longer the text in the editor.
    await editor(page).press('x');
    await until(async () => (await page.getByRole('button', { name: '下载 Excel' }).count()) === 0);
  });

  it("reads Word's bullets and line breaks as a list", async () => {
    const page = await editing();
    await paste(page, '\uf0b7\t生产者应当在10个工作日内备案\v\uf0b7\t召回记录的保存期不得少于5\u00a0年\r\n');
    await press(page, 'Check');
    assert.match(await differing(page).innerText(), /不得少于5\s年[^]*十年/);
    assert.doesNotMatch(await differing(page).innerText(), /备案|\uf0b7/);
    assert.equal(await page.locator('.ev-answer table').count(), 0);
  });

  it('keeps an edit over a look at the records, and asks before anything drops it', async () => {
    const page = await editing();
    await editor(page).fill('我的修改[1]');
    await follow(page, 'Records');
    await follow(page, '备案期限');
    await page.getByRole('heading', { name: '备案期限' }).waitFor();
    await follow(page, 'Connect and ask');
    for (const button of ['Back to the original answer', 'Ask', 'Sign out']) {
      assert.equal(await answering(page, 'dismiss', () => press(page, button)), 'confirm');
    }
    assert.equal(
      await answering(page, 'dismiss', () => page.evaluate('setTimeout(() => location.reload())')),
      'beforeunload',
    );
    assert.equal(await editor(page).inputValue(), '我的修改[1]');
    await answering(page, 'accept', () => press(page, 'Back to the original answer'));
    await editor(page).waitFor({ state: 'detached' });
  });

  it('shows passages with no answer and no LLM run, and checks a text against them', async () => {
    const page = await signedIn();
    site.backend.routes['/search'] = () => ({ results: SOURCES });
    await page.getByLabel(/^Question/).fill('保存期');
    await press(page, 'Find passages only');
    await sees(page, '召回记录的保存期不得少于十年');
    assert.equal(await page.locator('.ev-answer').count(), 0);
    await press(page, 'Check a text against these passages');
    await editor(page).fill('召回记录的保存期不得少于5年。');
    await press(page, 'Check');
    assert.match(await differing(page).innerText(), /5年[^]*十年/);
    assert.equal(site.backend.asked.length, 0);
  });

  it('raises no alarm for an unchanged answer whose marks count from zero', async () => {
    const page = await editing({ answer: ANSWER.replace(/\[(\d)\]/g, (_, n) => `[ID:${n - 1}]`) });
    await press(page, 'Check');
    await sees(page, 'Your text has been checked');
    assert.equal(await page.locator('.ev-comparison[data-verdict=differs], .ev-cautions').count(), 0);
  });

  it('reads and edits the whole of an answer that was cut, and keeps a text that is too long to check', async () => {
    const answer = `${'以下内容仅供参考。'.repeat(5400)}${ANSWER}`;
    const page = await editing({ answer });
    assert.equal(await editor(page).inputValue(), answer);
    assert.equal(await editor(page).evaluate((box) => box.scrollTop), 0);
    assert.doesNotMatch((await page.textContent('.ev-answer'))!, /10年/);
    await press(page, /^Show the whole/);
    await until(async () => (await page.textContent('.ev-answer'))!.includes('10年'));
    await press(page, 'Check');
    assert.match(await alertOn(page), /too long to check/);
    assert.equal(await editor(page).inputValue(), answer);
  });

  it('keeps the edit when the sources have expired, and fetches them again', async () => {
    const page = await editing();
    await editor(page).fill(ANSWER.replace('10年', '5年'));
    // Other URIs are unknown, as these would be an hour later if no records were kept.
    const unknown = (body) => body.replace(/[\da-f]{8}"/g, '00000000"');
    await page.route(
      '**/mcp/',
      (route) => route.continue({ postData: unknown(route.request().postData()) }),
      { times: 1 },
    );
    await press(page, 'Check');
    await sees(page, 'sources of this answer have expired');
    await press(page, 'Fetch the sources and check');
    assert.match(await differing(page).innerText(), /5年[^]*十年/);
    assert.equal(site.backend.asked.length, 2);
  });

  it('explains an empty answer, and offers no edit of it', async () => {
    const page = await signedIn({ answer: '' });
    await ask(page);
    await sees(page, /no answer|is empty/i);
    assert.equal(await page.locator('.edit').count(), 0);
  });

  it('runs and loads nothing from HTML in a name, a question, an answer, a source, a draft or a title', async () => {
    const source = { doc_title: MARKUP, section_title: MARKUP, note: MARKUP, text: `原文 ${MARKUP}` };
    site.backend.answer = () => ({ answer: `回答 ${MARKUP} [1]`, sources: [source] });
    const page = await open(site.home);
    const effects = watchForMarkup(page);
    const shortened = MARKUP.slice(0, 200).trim();
    await signIn(page, MARKUP);
    await ask(page, MARKUP);
    await press(page, 'Edit the answer and check it');
    assert.equal(await page.textContent('.asked'), MARKUP);
    assert.deepEqual(await effects(), []);
    await editor(page).fill(`草稿 ${MARKUP} [1]`);
    await page.getByLabel('give it a title').fill(shortened);
    await press(page, 'Check and save');
    await follow(page, 'Open the record');
    assert.equal(await page.textContent('.ev-record h1'), shortened);
    assert.deepEqual(await effects(), []);
    await follow(page, 'Back to the list');
    await page.locator('.records li').first().waitFor();
    assert.deepEqual(await page.locator('.records li > a').allTextContents(), [shortened, MARKUP]);
    assert.deepEqual(await effects(), []);
  });
});
