import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { PASSWORD } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { now, tokenFor } from '../support/tokens.ts';
import { until } from '../support/wire.ts';
import { INTRANET, useChromium } from './chromium.ts';

describe('the setup page in Chromium', () => {
  const start = useStacks();
  const visit = useChromium();
  const open = (endpoint: string, options = {}) => visit(new URL('..', endpoint), options);

  async function signIn(page: Page, password = PASSWORD): Promise<void> {
    await page.getByLabel('Username').fill('li');
    await page.getByLabel('Password').fill(password);
    await page.getByRole('button', { name: 'Sign in' }).click();
  }

  async function ask(page: Page, question = '备案期限'): Promise<void> {
    await page.getByLabel('Question (Chinese or English)').fill(question);
    await page.getByRole('button', { name: 'Ask' }).click();
  }

  const sees = (page: Page, text: string | RegExp) =>
    page.getByRole('main').getByText(text).first().waitFor();

  it('signs in, asks and shows the sources, by keyboard alone, and stores nothing', async () => {
    const { url, backend } = await start();
    const page = await open(url);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Tab', 'ArrowRight');
    await sees(page, `init vscode --user --url ${url}`);
    await press('Tab', 'Tab', 'Tab', 'Tab', 'l', 'i', 'Tab');
    await page.keyboard.type(`${PASSWORD}\n`);
    await sees(page, 'Signed in as li');
    await page.keyboard.type('备案期限\n');

    await sees(page, '生产者应当在十个工作日内备案。(1)');
    assert.deepEqual(backend.asked[0].body, { query: '备案期限', top_k: 5 });
    assert.equal(await page.locator('.answer').textContent(), '备案期限 [1]');
    assert.equal(await page.locator('.sources summary').nth(1).textContent(), '[2]测试规定乙第十二条');
    assert.equal(await page.locator('#unencrypted').getAttribute('hidden'), '');
    assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
    assert.equal(await page.evaluate('sessionStorage.length'), 0);

    await page.getByRole('button', { name: 'Sign out' }).click();
    assert.equal(await page.locator('#result').textContent(), '');
    assert.equal(await page.getByLabel('Password').inputValue(), '');
  });

  it('shows HTML in an answer, a title, a field and a passage as text', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    const html = '<img src=x onerror="document.title=1"><script>document.title=1</script><b>&amp;</b>';
    backend.answer = () => ({ answer: html, sources: [{ doc_title: html, note: html, text: html }] });
    const page = await open(url);
    await ask(page);
    for (const part of ['.answer', '.title', '.passage']) assert.equal(await page.textContent(part), html);
    assert.equal(await page.textContent('.sources .hint'), `note: ${html}`);
    assert.equal(await page.locator('#result :is(img, script, b)').count(), 0);
  });

  it("highlights a flagged figure, warns in the reader's language, and opens a cited source", async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    const sources = [{ text: '十个工作日内备案' }, { text: '保存十年' }];
    backend.answer = () => ({ answer: '15个工作日内备案[1]，保存10年[2]。', sources });
    const page = await open(url);
    await ask(page);
    await sees(page, '"15个工作日" was not found in the sources.');
    assert.deepEqual(await page.locator('mark').allTextContents(), ['15个工作日']);
    assert.equal(await page.getByText('保存十年').isVisible(), false);
    await page.getByRole('link', { name: '[2]' }).click();
    await sees(page, '保存十年');
    await page.getByRole('button', { name: '中文' }).click();
    await sees(page, '来源中未找到“15个工作日”。');
  });

  it('says how many warnings the sidecar left out', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    const answer = Array.from({ length: 15 }, (_, i) => `${i + 1}元`).join('；');
    backend.answer = () => ({ answer, sources: [{ text: '罚款' }] });
    const page = await open(url);
    await ask(page);
    await sees(page, 'Further warnings that are not shown: 3.');
  });

  it('reads the whole of an answer and a passage that were cut', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    const [answer, text] = ['回答。'.repeat(9000), '原文𠮷。'.repeat(9000)];
    backend.answer = () => ({ answer, sources: [{ text }] });
    const page = await open(url);
    await ask(page);
    for (const [part, whole] of Object.entries({ '.answer': answer, '.passage': text })) {
      assert.notEqual(await page.textContent(part), whole);
      await page.getByRole('button', { name: 'Show the whole text' }).first().click();
      await until(async () => (await page.textContent(part)) === whole);
    }
  });

  it('repeats a pending call by itself, and the backend answers once', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false', ANSWER_WAIT_MS: '100' });
    const release = backend.hold();
    const page = await open(url);
    await ask(page);
    await sees(page, 'still working');
    release();
    await sees(page, '测试规定甲');
    assert.equal(backend.asked.length, 1);
  });

  it('names a wrong password, a failed backend and a lost sidecar', async () => {
    const { url, backend } = await start();
    const page = await open(url);
    await signIn(page, 'wrong');
    await sees(page, 'Wrong username or password.');
    await signIn(page);
    backend.answer = (_: unknown, res: { statusCode: number }) => ((res.statusCode = 500), {});
    await ask(page);
    await page
      .getByRole('alert')
      .getByText(/\(request \w+\)/)
      .waitFor();
    await page.context().setOffline(true);
    await ask(page);
    await sees(page, 'cannot be reached');
  });

  it('takes a pasted token when login is off, and asks for another once it has expired', async () => {
    const { url } = await start({ LOGIN_ENABLED: 'false' });
    const page = await open(url);
    const paste = async (token: string) => {
      await page.getByLabel('Access token').fill(token);
      await page.getByRole('button', { name: 'Use token' }).click();
    };
    const expired = tokenFor('li', { exp: now() - 3600 });
    await paste(expired);
    await sees(page, 'The token was refused');
    await paste(` "Bearer ${tokenFor()}" `);
    await ask(page);
    await sees(page, '测试规定甲');

    await page.route('**/mcp/', (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization: `Bearer ${expired}` } }),
    );
    await ask(page);
    await sees(page, 'The token was refused');
    assert.ok(await page.getByLabel('Access token').isVisible());
  });

  it('warns of plain http on an intranet, and copies there without the clipboard API', async () => {
    const stack = await start({ MCP_ALLOWED_HOSTS: `${INTRANET}:*` });
    const url = stack.url.replace('127.0.0.1', INTRANET);
    const page = await open(url);
    await sees(page, 'your password would cross the network unencrypted');
    assert.equal(await page.evaluate('typeof navigator.clipboard'), 'undefined');
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    await page.getByLabel('Username').press('ControlOrMeta+v');
    assert.equal(await page.getByLabel('Username').inputValue(), url);
  });

  it("works behind a proxy's path prefix, downloads included", async () => {
    const { url } = await start();
    const proxy = createServer((req, res) => {
      if (!req.url?.startsWith('/regs/')) return void res.writeHead(404).end();
      const options = { method: req.method, headers: req.headers, agent: false };
      req.pipe(
        request(new URL(req.url.slice('/regs'.length), url), options, (reply) =>
          reply.pipe(res.writeHead(reply.statusCode!, reply.headers)),
        ),
      );
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    try {
      const prefixed = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/regs/mcp/`;
      const page = await open(prefixed);
      await sees(page, prefixed);
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('link').first().click(),
      ]);
      assert.equal(download.suggestedFilename(), 'ai-regulations.mcpb');
      assert.equal(await download.failure(), null);
      await signIn(page);
      await ask(page);
      await sees(page, '测试规定甲');
    } finally {
      proxy.close().closeAllConnections();
    }
  });

  it("follows the browser's language, keeps a switch over a reload, and fits a phone", async () => {
    const { url } = await start();
    const page = await open(url, { locale: 'zh-TW', viewport: { width: 320, height: 640 } });
    await sees(page, '接入客户端');
    await page.getByRole('button', { name: 'English' }).click();
    await page.reload();
    await sees(page, 'Connect a client');
    for (const radio of await page.getByRole('radio').all()) {
      await radio.check();
      await page.locator('.other-way summary').click();
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 320);
    }
  });

  it('says what to do when the Origin check refuses its scripts', async () => {
    const { url } = await start({ MCP_ALLOWED_HOSTS: '*' });
    const page = await open(url.replace('127.0.0.1', INTRANET));
    await page.getByText(/scripts did not run.*MCP_ALLOWED_ORIGINS/s).waitFor();
  });
});
