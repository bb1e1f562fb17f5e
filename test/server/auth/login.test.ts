import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { PASSWORD } from '../../support/backend.ts';
import { useStacks } from '../../support/stack.ts';
import { now, tokenFor } from '../../support/tokens.ts';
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
      const { json, headers } = await signIn(url, ' 王&工=\u3000', PASSWORD);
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

  it('names and logs the cause when the backend refuses the account, throttles, or has another clock', async () => {
    const { url, backend, lines } = await start();
    const failing =
      (status, headers = {}) =>
      (_, res) =>
        void res.writeHead(status, headers).end();
    const dated = (claims) => () => ({ access_token: tokenFor('u', claims) });
    for (const [login, expected, advice, logged] of [
      [failing(403), '403 account_refused', /disabled/, /HTTP 403/],
      [failing(429, { 'Retry-After': '900' }), '429 too_many_attempts 900', /in 900 s/, /HTTP 429/],
      [failing(429), '429 too_many_attempts', /later/, /HTTP 429/],
      [dated({ exp: now() - 600 }), '502 clock_wrong', /expired already.*clock/, /clock/],
      [dated({ nbf: now() + 600 }), '502 clock_wrong', /not valid yet.*clock/, /clock/],
    ] as const) {
      backend.login = login;
      const { status, headers, json } = await signIn(url, 'u', PASSWORD);
      assert.equal([status, json.error, headers['retry-after']].join(' ').trim(), expected);
      assert.match(json.error_description, advice);
      assert.match(
        lines.find((line) => line.request_id === json.request_id && line.level === 'warn').detail,
        logged,
      );
    }
  });

  it('says that the login timed out when the backend hangs', async () => {
    const { url, backend } = await start();
    const clock = FakeTimers.install({
      toFake: ['setTimeout', 'clearTimeout'],
      shouldClearNativeTimers: true,
    });
    backend.login = () => void clock.tick(15_000);
    const { status, json } = await signIn(url, 'u', PASSWORD).finally(() => clock.uninstall());
    assert.deepEqual([status, json.error], [504, 'backend_timeout']);
    assert.match(json.error_description, /login did not answer in time/);
  });

  it("tells the backend the user's address, and not one that the user made up", async () => {
    const { url, backend } = await start({ TRUSTED_PROXIES: '127.0.0.1' });
    let forwarded;
    backend.login = (_, { req }) => ((forwarded = req.headers['x-forwarded-for']), {});
    await signIn(url, 'u', PASSWORD, from('198.51.100.9, 192.0.2.1'));
    assert.equal(forwarded, '192.0.2.1');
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
      Array.from({ length: 12 }, (_, i) => signIn(url, i % 2 ? 'u' : 'U', `wrong ${i}`, from('192.0.2.1'))),
    );
    assert.equal(backend.logins.length, 5);
    const refused = await signIn(url, 'u', PASSWORD, from('192.0.2.1'));
    assert.equal(refused.status, 429);
    assert.ok(Number(refused.headers['retry-after']) > 0);
    assert.equal((await signIn(url, 'u', PASSWORD, from('192.0.2.2'))).status, 200);
    assert.equal((await signIn(url, 'v', PASSWORD, from('192.0.2.1'))).status, 200);
  });

  it("throttles an address that tries many users, and a success clears nobody else's failures", async () => {
    const { url } = await start();
    for (let i = 0; i < 20; i++) {
      assert.equal((await signIn(url, 'u', PASSWORD)).status, 200);
      assert.equal((await signIn(url, i < 4 ? 'U' : `u${i}`, 'wrong')).status, 401);
    }
    assert.equal((await signIn(url, 'new', 'wrong')).status, 429);
  });

  it('counts a 403 as a refused password', async () => {
    const { url, backend } = await start();
    backend.login = (_, res) => void res.writeHead(403).end();
    for (const expected of [403, 403, 403, 403, 403, 429])
      assert.equal((await signIn(url, 'u', 'wrong')).status, expected);
  });

  it("clears a user's failures when they get in, so that typing errors lock nobody out", async () => {
    const { url } = await start();
    for (const user of 'aabcdef') {
      for (let i = 0; i < 4; i++) assert.equal((await signIn(url, user, 'mistyped')).status, 401);
      assert.equal((await signIn(url, user, PASSWORD)).status, 200);
    }
  });

  /** Holds every sign-in at the backend until the function that it returns is called. */
  function holdLogins(backend) {
    const { login } = backend;
    let release;
    const released = new Promise((resolve) => (release = resolve));
    backend.login = (...args) => released.then(() => login(...args));
    return release;
  }
  /** After a round trip of its own, the sidecar has read what was sent before it. */
  const settle = (url) => send(new URL('/healthz', url), { method: 'GET' });

  it('sends and counts a double click once', async () => {
    const { url, backend } = await start();
    for (let i = 1; i <= 4; i++) {
      const release = holdLogins(backend);
      const clicks = Promise.all([signIn(url, 'u', 'wrong'), signIn(url, 'u', 'wrong')]);
      await until(() => backend.logins.length >= i);
      await settle(url).then(release);
      assert.deepEqual(
        (await clicks).map(({ status }) => status),
        [401, 401],
      );
    }
    assert.deepEqual([(await signIn(url, 'u', PASSWORD)).status, backend.logins.length], [200, 5]);
  });

  it('does not send a sign-in whose client has left the queue', async () => {
    const { url, backend, audit } = await start();
    const release = holdLogins(backend);
    const running = Promise.all(['a', 'b'].map((user) => signIn(url, user, PASSWORD)));
    await until(() => backend.logins.length === 2);
    const leaving = new AbortController();
    const left = send(new URL('/login', url), {
      body: { username: 'c', password: PASSWORD },
      signal: leaving.signal,
    });
    await settle(url).then(() => settle(url));
    leaving.abort();
    await assert.rejects(left);
    await settle(url).then(release);
    await running;
    await until(() => audit().some(({ outcome }) => outcome === 'hung_up'));
    assert.equal(backend.logins.length, 2);
  });

  it('does not take a crowd of right passwords for failures', async () => {
    const { url, backend } = await start();
    backend.login = () => new Promise((resolve) => setTimeout(resolve, 5, { access_token: tokenFor() }));
    const replies = await Promise.all(
      Array.from({ length: 30 }, (_, i) => signIn(url, `u${i % 5}`, PASSWORD)),
    );
    assert.deepEqual(new Set(replies.map(({ status }) => status)), new Set([200]));
  });

  it('sends two sign-ins at a time', async () => {
    const { url, backend } = await start();
    const waiting: any[] = [];
    backend.login = () => new Promise((resolve) => waiting.push(() => resolve({ access_token: tokenFor() })));
    const replies = Promise.all(['a', 'b', 'c', 'd', 'e'].map((user) => signIn(url, user, PASSWORD)));
    for (const expected of [2, 2, 1]) {
      await until(() => waiting.length >= expected);
      await settle(url);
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
