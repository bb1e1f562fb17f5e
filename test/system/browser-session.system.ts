import assert from 'node:assert/strict';
import { replyTo } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { now, tokenFor } from '../support/tokens.ts';
import { until } from '../support/wire.ts';
import { alertOn, allTextOn, ask, press, sees, signIn, useSetupPage } from './browser-steps.ts';

const refuseToken = (_, res) => ((res.statusCode = 401), {});

describe('sign-in and failures on the setup page, in Chromium', () => {
  const start = useStacks();
  const open = useSetupPage();

  it('names a wrong password, a failed backend and a lost sidecar', async () => {
    const { url, backend } = await start();
    const page = await open(url);
    await signIn(page, 'li', 'wrong');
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

  it('leaves nothing of a user who signed out', async () => {
    const { url } = await start();
    const page = await open(url);
    await signIn(page, 'first-user');
    await ask(page, '第一位用户的问题');
    await press(page, 'Edit the answer and check it');
    assert.match(await allTextOn(page), /first-user[^]*第一位[^]*测试规定/);
    await press(page, 'Sign out');
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(await allTextOn(page), /first-user|第一位|测试规定|right-password/);
    await signIn(page, 'second-user');
    await sees(page, 'Signed in as second-user');
    assert.doesNotMatch(await allTextOn(page), /first-user|第一位|测试规定/);
  });

  it('never shows the next user an answer that was on its way to the last', async () => {
    const { url, backend } = await start();
    const release = backend.hold();
    const page = await open(url);
    await signIn(page, 'first-user');
    await ask(page, '第一位用户的问题');
    await until(() => backend.asked.length === 1);
    await press(page, 'Sign out');
    await signIn(page, 'second-user');
    await sees(page, 'Signed in as second-user');
    release();
    await ask(page);
    await sees(page, '测试规定甲');
    assert.doesNotMatch(await allTextOn(page), /第一位/);
  });

  it('asks for a new sign-in when the backend answers 401, and then asks the question again', async () => {
    const { url, backend } = await start();
    backend.answer = refuseToken;
    const page = await open(url);
    await signIn(page);
    await ask(page);
    assert.match(await alertOn(page), /Sign in again/);
    assert.doesNotMatch(await allTextOn(page), /Signed in as/);
    backend.answer = replyTo;
    backend.login = () => ({ access_token: tokenFor('li', { exp: now() + 7200 }) });
    await signIn(page);
    await sees(page, '测试规定甲');
    assert.deepEqual(
      backend.asked.map(({ body }) => body.query),
      ['备案期限', '备案期限'],
    );
  });

  it('drops that question if someone else signs in', async () => {
    const { url, backend } = await start();
    backend.answer = refuseToken;
    const page = await open(url);
    await signIn(page);
    await ask(page, '第一位用户的问题');
    await alertOn(page);
    await signIn(page, 'wang');
    await sees(page, 'Signed in as wang');
    assert.doesNotMatch(await allTextOn(page), /第一位/);
  });

  it('says that sign-in is off when the backend wants a token and the sidecar takes none', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    backend.answer = refuseToken;
    const page = await open(url);
    await ask(page);
    assert.match(await alertOn(page), /sign-in is turned off here/);
  });

  it('gives the cause in Chinese, and no English, when the backend is down', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false' });
    await backend.stop();
    const page = await open(url, { locale: 'zh-CN' });
    await ask(page);
    assert.match(await alertOn(page), /^无法连接法规服务[^a-z]*（请求编号 \w+）$/i);
    await press(page, 'English');
    await sees(page, 'The regulation service cannot be reached');
  });

  it('gives advice on signing in when the backend hangs at sign-in', async () => {
    const { url, backend } = await start();
    backend.login = () => new Promise(() => {});
    const page = await open(url);
    // The sidecar waits 15 s for a login.
    page.setDefaultTimeout(60_000);
    await signIn(page);
    assert.match(await alertOn(page), /password was not checked\. Sign in again/);
    assert.doesNotMatch(await alertOn(page), /question/);
  });

  it('says in Chinese how long to wait after too many wrong passwords', async () => {
    const { url, backend } = await start();
    const page = await open(url, { locale: 'zh-CN' });
    for (let tries = 1; tries <= 5; tries++) {
      await signIn(page, 'li', 'wrong');
      await until(() => backend.logins.length === tries);
      await sees(page, '用户名或密码错误');
    }
    await signIn(page);
    await sees(page, '请等待 5 分钟');
  });

  it("tells a proxy's error page from a refusal of ours", async () => {
    const { url } = await start({ AUTH_ENABLED: 'false' });
    const page = await open(url);
    await page.route('**/mcp/', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }));
    await ask(page);
    assert.match(await alertOn(page), /perhaps a proxy/);
  });
});
