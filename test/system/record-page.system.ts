import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { useFolder } from '../support/cli.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { MARKUP } from '../view/samples.ts';
import { alertOn, allTextOn, ask, PHONE, press, sees, signIn, watchForMarkup } from './browser-steps.ts';
import { useChromium } from './chromium.ts';
import { usePrefixProxy } from './browser-proxy.ts';

/** Asks as a user's assistant would, and returns the result. */
async function search(url, query = '备案期限', user = 'li') {
  const params = { name: 'search_regulations', arguments: { query } };
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'Content-Type': 'application/json',
      Accept: 'application/json',
      Authorization: `Bearer ${tokenFor(user)}`,
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  });
  return (await response.json()).result.structuredContent;
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

const listedOn = (page) => page.locator('.records li span').allTextContents();

describe('records in Chromium', () => {
  const startStack = useStacks();
  const open = useChromium();
  const behindPrefix = usePrefixProxy();
  const folder = useFolder();
  const start = (settings = {}) => startStack({ RECORDS_DIR: folder.file('records'), ...settings });

  function fileOf(id) {
    const name = readdirSync(folder.path, { recursive: true, encoding: 'utf8' }).find((path) =>
      path.endsWith(`${id}.json`),
    );
    return folder.file(name!);
  }

  it('opens a record from its link after a sign-in, also with the setup page off', async () => {
    const { url, audit } = await start({ SETUP_PAGE_ENABLED: 'false' });
    const { record_url } = await search(url);
    const page = await open(record_url);
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(await page.content(), /备案/);
    await signIn(page);
    await page.getByRole('heading', { name: '备案期限' }).waitFor();
    await sees(page, '生产者应当在十个工作日内备案。(1)');
    await sees(page, audit().find((line) => line.record_sha256).record_sha256);
    assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });

    await press(page, 'Sign out');
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(await allTextOn(page), /备案/);
  });

  it("downloads the stored bytes, and the export in the reader's language", async () => {
    const { url } = await start();
    const { record_id, record_url } = await search(url);
    const page = await open(record_url, { locale: 'zh-CN' });
    await signIn(page);
    const json = await download(page, '下载 JSON');
    assert.deepEqual(json, { name: `record-${record_id}.json`, bytes: readFileSync(fileOf(record_id)) });
    const exported = await download(page, '下载存档文件');
    assert.equal(exported.name, `record-${record_id}.html`);
    assert.match(String(exported.bytes), RegExp(`<html lang="zh-CN"[^]*${hash('sha256', json.bytes)}`));
    await press(page, 'English');
    assert.match(String((await download(page, 'Download for filing')).bytes), /<html lang="en"/);
  });

  it("says the same of someone else's record as of an unknown one, and opens it for a reader", async () => {
    const { url } = await start();
    const { record_url } = await search(url);
    for (const address of [record_url, new URL('unknown', record_url)]) {
      const page = await open(address);
      await signIn(page, 'wang');
      assert.match(await alertOn(page), /^No such record was found/);
      await sees(page, 'None yet');
    }
    const reviewing = await start({ RECORDS_READER_ROLES: 'legal' });
    const page = await open(new URL(new URL(record_url).pathname, reviewing.url));
    await signIn(page, 'wang');
    await page.getByRole('heading', { name: '备案期限' }).waitFor();
  });

  it('names a damaged record in Chinese, and still opens the others', async () => {
    const { url } = await start();
    const damaged = await search(url, '第一个问题');
    await search(url, '第二个问题');
    writeFileSync(fileOf(damaged.record_id), '{"v":1,');
    const page = await open(damaged.record_url, { locale: 'zh-CN' });
    await signIn(page);
    assert.match(await alertOn(page), /^该记录的文件已损坏/);
    await sees(page, '已损坏的记录');
    await page.getByRole('link', { name: '第二个问题' }).click();
    await page.getByRole('heading', { name: '第二个问题' }).waitFor();
  });

  it('says in Chinese that a role may not open records', async () => {
    const { url } = await start({ ALLOWED_ROLES: 'admin' });
    const page = await open(new URL('../records/', url), { locale: 'zh-CN' });
    await signIn(page);
    assert.match(await alertOn(page), /无权查看记录/);
  });

  for (const [lost, text] of Object.entries({ logs: /审计日志无法写入/, records: /暂时无法读取记录/ })) {
    it(`gives the cause in Chinese when the folder of ${lost} is lost`, async () => {
      mkdirSync(folder.file('logs'));
      const { url } = await start({ AUDIT_LOG: folder.file('logs/audit.jsonl') });
      await search(url);
      const page = await open(new URL('../records/', url), { locale: 'zh-CN' });
      await signIn(page);
      await sees(page, '备案期限');
      rmSync(folder.file(lost), { recursive: true });
      writeFileSync(folder.file(lost), '');
      await page.getByRole('link', { name: '备案期限' }).click();
      assert.match(await alertOn(page), text);
    });
  }

  it("lists the user's own records in pages, and moves between them without a new sign-in", async () => {
    const { url } = await start({ RATE_LIMIT_PER_MINUTE: '1000' });
    const questions = Array.from({ length: 55 }, (_, i) => `问题${i}号`);
    for (const question of questions) await search(url, question);
    await search(url, '别人的问题', 'wang');
    const page = await open(new URL('../records/', url));
    await signIn(page);
    await sees(page, questions.at(-1)!);
    for (let count; (count = (await listedOn(page)).length) < questions.length;) {
      await press(page, 'Show older records');
      await page.locator('.records li').nth(count).waitFor();
    }
    assert.deepEqual(await listedOn(page), questions.toReversed());
    assert.equal(await page.getByRole('button', { name: 'Show older' }).count(), 0);

    for (const name of ['问题0号', '问题1号']) {
      await page.getByRole('link', { name }).press('Enter');
      await page.getByRole('heading', { name }).waitFor();
    }
    await page.goBack();
    await page.getByRole('heading', { name: '问题0号' }).waitFor();
  });

  it('lists them on the setup page too, with each new answer', async () => {
    const { url } = await start();
    await search(url, '在助手中提的问题');
    const page = await open(new URL('..', url));
    await signIn(page);
    await ask(page);
    await page.getByRole('link', { name: '备案期限' }).waitFor();
    assert.deepEqual(await listedOn(page), ['备案期限', '在助手中提的问题']);
    assert.equal(JSON.parse(String((await download(page, 'Download JSON')).bytes)).question, '备案期限');
    await page.getByRole('link', { name: '在助手中提的问题' }).click();
    await page.getByRole('heading', { name: '在助手中提的问题' }).waitFor();
  });

  it('runs and loads nothing from HTML in a record, on either page', async () => {
    const { url, backend } = await start();
    backend.answer = () => ({
      answer: `回答 ${MARKUP} [1]`,
      sources: [{ doc_title: MARKUP, text: `原文 ${MARKUP}` }],
    });
    const { record_url } = await search(url, MARKUP, MARKUP);
    for (const address of [record_url, new URL('..', url)]) {
      const page = await open(address);
      const effects = watchForMarkup(page);
      await signIn(page, MARKUP);
      await page.locator('.records a').click();
      await sees(page, '原文');
      assert.equal(await page.textContent('.ev-record h1'), MARKUP);
      assert.deepEqual(await listedOn(page), [MARKUP]);
      assert.deepEqual(await effects(), []);
    }
  });

  it("works behind a proxy's path prefix, with a slash after the id, and fits a phone", async () => {
    const { url } = await start();
    const { record_id } = await search(url);
    const page = await open(`${await behindPrefix(url)}records/${record_id}/`, PHONE);
    await signIn(page);
    await page.getByRole('heading', { name: '备案期限' }).waitFor();
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), PHONE.viewport.width);
  });
});
