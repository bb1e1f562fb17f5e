import assert from 'node:assert/strict';
import { PASSWORD } from '../../support/backend.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { search, send, until } from '../../support/wire.ts';

describe('POST /login', () => {
  const start = useStacks();
  const signIn = (url, username, password, headers = {}) =>
    send(new URL('/login', url), {
      body: { username, password },
      headers: { Authorization: undefined, ...headers },
    });
  const from = (address) => ({ 'X-Forwarded-For': address });

  for (const [format, type] of [
    ['form', 'application/x-www-form-urlencoded'],
    ['json', 'application/json'],
  ]) {
    it(`passes the sign-in on as ${format}, and returns a token that works`, async () => {
      const { url, backend, audit } = await start({ BACKEND_LOGIN_FORMAT: format });
      const { json, headers } = await signIn(url, '王&工=', PASSWORD);
      assert.deepEqual(backend.logins, [{ fields: { username: '王&工=', password: PASSWORD }, type }]);
      assert.equal(headers['cache-control'], 'no-store');
      assert.equal(
        (await search(url, 'q', { token: json.access_token })).structuredContent.status,
        'answered',
      );
      const [{ event, outcome, caller }] = audit();
      assert.deepEqual([event, outcome, caller], ['login', 'ok', '王&工=']);
    });
  }

  it('tells a wrong password from a wrong route, a wrong secret and a dead backend, and logs no password', async () => {
    const { url, backend, lines, audit } = await start({ LOG_LEVEL: 'trace' });
    const attempt = async () => {
      const { status, json, raw } = await signIn(url, 'u', 'hunter2');
      assert.doesNotMatch(raw, /hunter2|eyJ/);
      return `${status} ${json.error}`;
    };
    assert.equal(await attempt(), '401 invalid_credentials');
    backend.login = (fields, res) => ((res.statusCode = 422), { detail: [{ input: fields }] });
    assert.equal(await attempt(), '502 login_route_not_found');
    backend.login = () => ({ access_token: tokenFor('u', {}, 'another secret') });
    assert.equal(await attempt(), '502 token_not_verified');
    await backend.stop();
    assert.equal(await attempt(), '502 backend_unreachable');
    assert.equal(audit().length, 4);
    assert.doesNotMatch(JSON.stringify(lines), /hunter2|eyJ/);
  });

  it('takes only JSON with both fields', async () => {
    const { url, backend } = await start();
    assert.equal((await signIn(url, 'u', PASSWORD, { 'Content-Type': 'text/plain' })).status, 415);
    assert.equal((await signIn(url, 'u', '')).status, 400);
    assert.equal(backend.logins.length, 0);
  });

  it('throttles one user at one address, even for tries made at once, and locks nobody else out', async () => {
    const { url, backend } = await start({ TRUSTED_PROXIES: '127.0.0.1' });
    await Promise.all(
      Array.from({ length: 12 }, (_, i) => signIn(url, i % 2 ? 'u' : 'U', 'wrong', from('192.0.2.1'))),
    );
    assert.equal(backend.logins.length, 5);
    const refused = await signIn(url, 'u', PASSWORD, from('192.0.2.1'));
    assert.equal(refused.status, 429);
    assert.ok(Number(refused.headers['retry-after']) > 0);
    assert.equal((await signIn(url, 'u', PASSWORD, from('192.0.2.2'))).status, 200);
    assert.equal((await signIn(url, 'v', PASSWORD, from('192.0.2.1'))).status, 200);
  });

  it('throttles an address that tries many users, and counts no success', async () => {
    const { url } = await start();
    for (let i = 0; i < 25; i++) assert.equal((await signIn(url, 'u', PASSWORD)).status, 200);
    for (let i = 0; i < 20; i++) assert.equal((await signIn(url, `u${i}`, 'wrong')).status, 401);
    assert.equal((await signIn(url, 'new', 'wrong')).status, 429);
  });

  it('does not take a crowd of right passwords for failures', async () => {
    const { url, backend } = await start();
    backend.login = () => new Promise((resolve) => setTimeout(resolve, 20, { access_token: tokenFor() }));
    const replies = await Promise.all(Array.from({ length: 30 }, () => signIn(url, 'u', PASSWORD)));
    assert.deepEqual(new Set(replies.map(({ status }) => status)), new Set([200]));
  });

  it('sends two sign-ins at a time', async () => {
    const { url, backend } = await start();
    const waiting: any[] = [];
    backend.login = () => new Promise((resolve) => waiting.push(() => resolve({ access_token: tokenFor() })));
    const replies = Promise.all(['a', 'b', 'c', 'd', 'e'].map((user) => signIn(url, user, PASSWORD)));
    for (const expected of [2, 2, 1]) {
      await until(() => waiting.length >= expected);
      await send(new URL('/healthz', url), { method: 'GET' });
      assert.equal(waiting.length, expected);
      for (const finish of waiting.splice(0)) finish();
    }
    assert.deepEqual(
      (await replies).map(({ status }) => status),
      Array(5).fill(200),
    );
  });

  it('finishes a sign-in that is under way at a stop', async () => {
    const { url, backend, sidecar } = await start();
    backend.login = () => {
      void sidecar.stop();
      return new Promise((resolve) => setTimeout(resolve, 100, { access_token: tokenFor() }));
    };
    assert.equal((await signIn(url, 'u', PASSWORD)).status, 200);
  });

  it('can be turned off, as can the setup page', async () => {
    const { url } = await start({ LOGIN_ENABLED: 'false', SETUP_PAGE_ENABLED: 'false' });
    assert.equal((await signIn(url, 'u', PASSWORD)).json.error, 'login_disabled');
    assert.equal((await send(new URL('/', url), { method: 'GET' })).status, 404);
  });
});
