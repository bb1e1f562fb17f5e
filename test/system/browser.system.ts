import assert from 'node:assert/strict';
import { PASSWORD } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { usePrefixProxy } from './browser-proxy.ts';
import { ask, PHONE, press, sees, signIn, useSetupPage } from './browser-steps.ts';
import { INTRANET } from './chromium.ts';

describe('the setup page in Chromium', () => {
  const start = useStacks();
  const open = useSetupPage();
  const behindPrefix = usePrefixProxy();

  it('signs in, asks and shows the sources, by keyboard alone, and stores nothing', async () => {
    const { url, backend } = await start();
    const page = await open(url);
    const type = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('Tab', 'Tab', 'ArrowRight');
    await sees(page, `init vscode --user --url ${url}`);
    await type('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'l', 'i', 'Tab');
    assert.equal(await page.getByText('unencrypted').count(), 0);
    await page.keyboard.type(`${PASSWORD}\n`);
    await sees(page, 'Signed in as li');
    await page.keyboard.type('备案期限\n');

    await sees(page, '生产者应当在十个工作日内备案。(1)');
    assert.deepEqual(backend.asked[0].body, { query: '备案期限', top_k: 5 });
    assert.match(await page.locator('.ev-answer').innerText(), /^备案期限\s*\[1\]$/);
    assert.match(await page.locator('#source-2').innerText(), /^\[2\]\s*测试规定乙\s*第十二条/);

    assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });
    assert.equal(await page.evaluate('sessionStorage.length'), 0);

    await page.getByRole('button', { name: 'Sign out' }).click();
    assert.equal(await page.locator('.stage').count(), 0);
    assert.equal(await page.getByLabel('Password').inputValue(), '');
  });

  it('warns of plain http on an intranet, and copies there without the clipboard API', async () => {
    const stack = await start({ MCP_ALLOWED_HOSTS: `${INTRANET}:*` });
    const url = stack.url.replace('127.0.0.1', INTRANET);
    const page = await open(url);
    await sees(page, 'your password would cross the network unencrypted');
    assert.equal(await page.evaluate('typeof navigator.clipboard'), 'undefined');
    await press(page, 'Copy');
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    await page.getByLabel('Username').press('ControlOrMeta+v');
    assert.equal(await page.getByLabel('Username').inputValue(), url);
  });

  it("works behind a proxy's path prefix, downloads included", async () => {
    const { url } = await start();
    const prefixed = `${await behindPrefix(url)}mcp/`;
    const page = await open(prefixed);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link').first().click(),
    ]);
    assert.equal(download.suggestedFilename(), 'ai-regulations.mcpb');
    assert.equal(await download.failure(), null);
    await sees(page, prefixed);
    await signIn(page);
    await ask(page);
    await sees(page, '测试规定甲');
  });

  it('leads with the URL from PUBLIC_URL when browser sign-in is on, and folds the token away', async () => {
    const { url } = await start({ OAUTH_ENABLED: 'true', PUBLIC_URL: 'https://regs.example/ai' });
    const page = await open(url);
    for (const client of ['VS Code', 'Cursor', 'Claude Code', 'Cherry Studio']) {
      await page.getByRole('radio', { name: client }).check();
      const shown = await page.locator('.connect').innerText();
      assert.match(shown, /https:\/\/regs\.example\/ai\/mcp\/[^]*in the browser[^]*Or paste a token/, client);
      assert.doesNotMatch(shown, /Bearer|127\.0\.0\.1/, client);
    }
    for (const [client, link] of [
      ['VS Code', /^vscode:mcp\/install\?/],
      ['Cursor', /^cursor:\/\//],
    ] as const) {
      await page.getByRole('radio', { name: client }).check();
      assert.match((await page.getByRole('link', { name: `Add to ${client}` }).getAttribute('href'))!, link);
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

  it('has the whole sign-in form in sight on a phone, in both languages', async () => {
    const { url } = await start();
    for (const locale of ['en-US', 'zh-CN']) {
      const page = await open(url, { ...PHONE, locale });
      const { y, height } = (await page.locator('.sign-in').boundingBox())!;
      assert.ok(y + height <= PHONE.viewport.height, `${locale}: it ends at ${y + height}`);
    }
  });

  it('prints the answer in dark ink, without the forms and the steps, also from dark mode', async () => {
    const { url } = await start({ AUTH_ENABLED: 'false' });
    const page = await open(url, { colorScheme: 'dark' });
    await ask(page);
    const ink = () =>
      page.locator('.ev-answer').evaluate((node) => parseInt(getComputedStyle(node).color.slice(4)));
    assert.ok((await ink()) > 200);
    await page.emulateMedia({ media: 'print' });
    assert.ok((await ink()) < 50);
    const printed = await page.locator('main').innerText();
    assert.match(printed, /备案期限[^]*备案。\(5\)/);
    assert.doesNotMatch(printed, /Connect a client|Try a question|Edit the answer/);
  });

  it('says what to do when the Origin check refuses its scripts', async () => {
    const { url } = await start({ MCP_ALLOWED_HOSTS: '*' });
    const page = await open(url.replace('127.0.0.1', INTRANET));
    await page.getByText(/scripts did not run.*MCP_ALLOWED_ORIGINS/s).waitFor();
  });
});
