import assert from 'node:assert/strict';
import { PASSWORD } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { usePrefixProxy } from './browser-proxy.ts';
import { useSite } from './browser-site.ts';
import { alertOn, ask, follow, PHONE, press, sees, signIn } from './browser-steps.ts';
import { INTRANET, useChromium } from './chromium.ts';

describe('the setup page in Chromium', () => {
  const site = useSite({ MCP_ALLOWED_HOSTS: `127.0.0.1:*,${INTRANET}:*` });
  const start = useStacks();
  const open = useChromium();
  const behindPrefix = usePrefixProxy();

  it('signs in, asks and shows the sources by keyboard alone, and prints only the answer, in dark ink', async () => {
    const page = await open(site.home, { colorScheme: 'dark' });
    const type = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type('Tab', 'Tab', 'ArrowRight');
    await sees(page, `init vscode --user --url ${site.url}`);
    await type('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'l', 'i', 'Tab');
    assert.equal(await page.getByText('unencrypted').count(), 0);
    await page.keyboard.type(`${PASSWORD}\n`);
    await page.getByText('Signed in as li').waitFor();
    await page.keyboard.type('备案期限\n');
    await sees(page, '测试规定乙');
    assert.deepEqual(site.backend.asked[0].body, { query: '备案期限', top_k: 5 });
    // This sidecar keeps no records, and has no search route.
    assert.doesNotMatch(await page.innerText('body'), /Records|Find passages/);

    const ink = () =>
      page.locator('.ev-answer').evaluate((node) => parseInt(getComputedStyle(node).color.slice(4)));
    assert.ok((await ink()) > 200);
    await page.emulateMedia({ media: 'print' });
    assert.ok((await ink()) < 50);
    const printed = await page.locator('main').innerText();
    assert.match(printed, /备案期限[^]*备案。\(5\)/);
    assert.doesNotMatch(printed, /Connect a client|Try a question|Edit the answer/);
  });

  it('warns of plain http on an intranet, and copies there without the clipboard API', async () => {
    const page = await open(site.home.replace('127.0.0.1', INTRANET));
    await sees(page, 'your password would cross the network unencrypted');
    assert.equal(await page.evaluate('typeof navigator.clipboard'), 'undefined');
    await press(page, 'Copy');
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    await page.getByLabel('Username').press('ControlOrMeta+v');
    assert.equal(await page.getByLabel('Username').inputValue(), site.url.replace('127.0.0.1', INTRANET));
  });

  it("works behind a proxy's path prefix, and stays where it is when a download fails", async () => {
    const prefixed = await behindPrefix(site.url);
    const page = await open(prefixed);
    await sees(page, `${prefixed}mcp/`);
    await signIn(page);
    await ask(page);
    await sees(page, '测试规定甲');

    await page.route(
      '**/downloads/*',
      (route) => route.fulfill({ status: 404, json: { error: 'not_built' } }),
      { times: 1 },
    );
    await follow(page, 'Download');
    assert.match(await alertOn(page), /could not be downloaded/);
    await sees(page, '测试规定甲');
    const [file] = await Promise.all([page.waitForEvent('download'), follow(page, 'Download')]);
    assert.deepEqual([file.suggestedFilename(), await file.failure()], ['ai-regulations.mcpb', null]);
  });

  it("follows the browser's language, keeps a switch over a reload, and fits a phone", async () => {
    const page = await open(site.home, { ...PHONE, locale: 'zh-TW', viewport: { width: 320, height: 640 } });
    async function seesWholeForm(text) {
      await sees(page, text);
      const { y, height } = (await page.locator('.sign-in').boundingBox())!;
      assert.ok(y + height <= 640, `the form ends at ${y + height}`);
    }
    await seesWholeForm('接入客户端');
    await press(page, 'English');
    await page.reload();
    await seesWholeForm('Connect a client');
    for (const radio of await page.getByRole('radio').all()) {
      await radio.check();
      await page.locator('.other-way summary').click();
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 320);
    }
  });

  it('leads with PUBLIC_URL when browser sign-in is on, and says what to do at an origin that is refused', async () => {
    const { url } = await start({
      OAUTH_ENABLED: 'true',
      PUBLIC_URL: 'https://regs.example/ai',
      MCP_ALLOWED_HOSTS: '*',
    });
    const page = await open(new URL('..', url));
    await page.getByRole('radio', { name: 'VS Code' }).check();
    const shown = await page.locator('.connect').innerText();
    assert.match(shown, /https:\/\/regs\.example\/ai\/mcp\/[^]*in the browser[^]*Or paste a token/);
    assert.doesNotMatch(shown, /Bearer|127\.0\.0\.1/);
    assert.match(
      (await page.getByRole('link', { name: 'Add to VS Code' }).getAttribute('href'))!,
      /^vscode:mcp\/install\?/,
    );

    await page.goto(page.url().replace('127.0.0.1', INTRANET));
    await page.getByText(/scripts did not run.*MCP_ALLOWED_ORIGINS/s).waitFor();
  });
});
