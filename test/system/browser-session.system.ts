import assert from 'node:assert/strict';
import { replyTo } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { now, tokenFor } from '../support/tokens.ts';
import { until } from '../support/wire.ts';
import { useSite } from './browser-site.ts';
import { alertOn, allTextOn, answering, ask, press, sees, signIn } from './browser-steps.ts';
import { useChromium } from './chromium.ts';

const failWith = (status) => (_, res) => ((res.statusCode = status), {});
const signedInAs = (page, name) => page.getByText(`Signed in as ${name}`).waitFor();
const editor = (page) => page.getByLabel('Change the text');

describe('sign-in and failures on the pages, in Chromium', () => {
  const site = useSite();
  const start = useStacks();
  const open = useChromium();

  async function edit(page) {
    await ask(page, '第一位用户的问题');
    await press(page, 'Edit the answer and check it');
    await editor(page).fill('第一位用户的修改');
  }

  it("names a wrong password, a failed backend, a proxy's error page and a lost sidecar", async () => {
    const page = await open(site.home);
    await signIn(page, 'unlucky', 'wrong');
    await sees(page, 'Wrong username or password.');
    await signIn(page, 'unlucky');
    site.backend.answer = failWith(500);
    await ask(page);
    assert.match(await alertOn(page), /failed while it was answering.*\(request \w+\)/);
    await press(page, '中文');
    assert.match(await alertOn(page), /^法规服务在回答时出错[^a-z]*（请求编号 \w+）$/i);
    await page.route('**/mcp/', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }), {
      times: 1,
    });
    await ask(page);
    await sees(page, '可能来自代理');
    await page.context().setOffline(true);
    await ask(page);
    await sees(page, '无法连接服务');
  });

  it('names why a sign-in failed, and how long to wait', async () => {
    const page = await open(site.home);
    site.backend.login = failWith(403);
    await signIn(page, 'disabled');
    await sees(page, 'refuses this account');
    site.backend.login = (_, res) => (res.setHeader('Retry-After', '900'), failWith(429)(_, res));
    await signIn(page, 'hasty');
    await sees(page, 'Wait 15 min');
    // The sidecar would take 15 s to say this.
    await page.route('**/login', (route) =>
      route.fulfill({ status: 504, json: { error: 'backend_timeout' } }),
    );
    await signIn(page);
    await sees(page, /password was not checked\. Sign in again/);
  });

  it('leaves nothing of a user who signed out, not even an answer that was on its way', async () => {
    const page = await open(site.home);
    await signIn(page, 'first-user');
    await edit(page);
    await answering(page, 'accept', () => press(page, 'Sign out'));
    await page.getByLabel('Username').waitFor();
    assert.doesNotMatch(await allTextOn(page), /first-user|第一位|测试规定|right-password/);

    const release = site.backend.hold();
    await signIn(page, 'second-user');
    await ask(page, '第二位用户的问题');
    await until(() => site.backend.asked.length === 2);
    await press(page, 'Sign out');
    await signIn(page, 'third-user');
    await signedInAs(page, 'third-user');
    release();
    await ask(page);
    await sees(page, '测试规定甲');
    assert.doesNotMatch(await allTextOn(page), /第[一二]位/);
  });

  it('ends the sign-in when the token does, hides the work, and gives it back only to the same user', async () => {
    const page = await open(site.home);
    await page.clock.install();
    await signIn(page, 'sleeper');
    await edit(page);
    await page.getByRole('button', { name: 'Copy token' }).waitFor();
    await page.clock.fastForward('01:01:00');
    assert.match(await alertOn(page), /sign-in has expired/);
    assert.doesNotMatch(await allTextOn(page), /Signed in|Copy token|第一位/);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();

    await signIn(page, 'sleeper');
    assert.equal(await editor(page).inputValue(), '第一位用户的修改');
    await page.clock.fastForward('01:01:00');
    await answering(page, 'accept', () => signIn(page, 'wang'));
    await signedInAs(page, 'wang');
    assert.doesNotMatch(await allTextOn(page), /第一位/);
  });

  it('asks for a new sign-in when the backend answers 401, and then asks the question again', async () => {
    site.backend.answer = failWith(401);
    const page = await open(site.home);
    await signIn(page, 'refused');
    await ask(page);
    assert.match(await alertOn(page), /Sign in again/);
    assert.doesNotMatch(await allTextOn(page), /Signed in as/);
    site.backend.answer = replyTo;
    site.backend.login = () => ({ access_token: tokenFor('refused', { exp: now() + 7200 }) });
    await signIn(page, 'refused');
    await sees(page, '测试规定甲');
    assert.deepEqual(
      site.backend.asked.map(({ body }) => body.query),
      ['备案期限', '备案期限'],
    );
  });

  it('hands a sign-in to the next page of the tab, for ten minutes, and otherwise stores nothing', async () => {
    const page = await open(site.home);
    await signIn(page);
    await signedInAs(page, 'li');
    await page.reload();
    await signedInAs(page, 'li');
    assert.equal(await page.evaluate('sessionStorage.length'), 0);
    assert.deepEqual(await page.context().storageState(), { cookies: [], origins: [] });

    // Back wakes a page as it was left. Nothing is handed to it if the user has since signed out.
    await page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))");
    await signIn(page);
    await signedInAs(page, 'li');

    await page.goto(`${site.home}healthz`);
    await page.clock.setFixedTime(Date.now() + 11 * 60_000);
    await page.goto(site.home);
    await page.getByLabel('Username').waitFor();
    assert.equal(await page.evaluate('sessionStorage.length'), 0);
  });

  it('takes a pasted token when login is off, and keeps the edit for the next token of that user', async () => {
    const { url } = await start({ LOGIN_ENABLED: 'false' });
    const page = await open(new URL('..', url));
    // This computer's clock is a day fast.
    await page.clock.install({ time: Date.now() + 86_400_000 });
    async function paste(token) {
      await page.getByLabel('Access token').fill(token);
      await press(page, 'Use token');
    }
    await paste(tokenFor('li', { exp: now() - 3600 }));
    await sees(page, 'The token was refused');
    await paste(` "Bearer ${tokenFor('li')}" `);
    await edit(page);
    await page.clock.fastForward('59:00');
    assert.ok(await editor(page).isVisible());
    await page.clock.fastForward('02:00');
    await sees(page, 'sign-in has expired');
    await paste(tokenFor('li', { exp: now() + 7200 }));
    assert.equal(await editor(page).inputValue(), '第一位用户的修改');
  });

  it('needs no sign-in when it is off, says so if the backend wants one, and waits out a pending answer', async () => {
    const { url, backend } = await start({ AUTH_ENABLED: 'false', ANSWER_WAIT_MS: '100' });
    const page = await open(new URL('..', url));
    const release = backend.hold();
    await ask(page);
    await sees(page, 'still working');
    release();
    await sees(page, '测试规定甲');
    assert.equal(backend.asked.length, 1);
    backend.answer = failWith(401);
    await ask(page, '另一个问题');
    assert.match(await alertOn(page), /sign-in is turned off here/);
  });
});
