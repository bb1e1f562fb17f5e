import assert from 'node:assert/strict';
import { PASSWORD } from '../../../support/backend.ts';
import { answerIn, CALLBACK, OAUTH, oauthClient, pingWith, PUBLIC_URL } from '../../../support/oauth.ts';
import { useStacks } from '../../../support/stack.ts';
import { send } from '../../../support/wire.ts';

describe('the sign-in form', () => {
  const start = useStacks();
  let url, backend, audit, client;
  beforeEach(async () => {
    ({ url, backend, audit } = await start(OAUTH));
    client = await oauthClient(url);
  });

  it('names the client and the place it returns to, as text, in a page that allows no script or frame', async () => {
    const named = await oauthClient(url, { client_name: '<img src=x>\u202e "甲"' });
    const { status, headers, raw } = await named.open({ state: '"><script>' });
    assert.equal(status, 200);
    assert.match(raw, /<bdi>&lt;img src=x> &quot;甲&quot;<\/bdi>.*This computer \(127\.0\.0\.1:5555\)/);
    assert.doesNotMatch(raw, /<script|<img/);
    assert.match(headers['content-security-policy'], /^default-src 'none'.*frame-ancestors 'none'/);
    assert.deepEqual([headers['cache-control'], headers['set-cookie']], ['no-store', undefined]);
  });

  it("is in the first of the browser's languages that we have, unless the link names another", async () => {
    const languageOf = async (accepted, ui_locales?) =>
      /<html lang="(.*?)"/.exec(
        (await client.open({ ui_locales }, { headers: { 'Accept-Language': accepted } })).raw,
      )![1];
    assert.deepEqual(
      await Promise.all([
        languageOf('zh-TW,en;q=0.5'),
        languageOf('zh;q=0.5,de'),
        languageOf('zh;q=0.5,en'),
        languageOf('zh', 'fr'),
        languageOf(undefined),
        languageOf('en', 'zh-CN en'),
        languageOf('zh', 'en'),
      ]),
      ['zh-CN', 'zh-CN', 'en', 'zh-CN', 'en', 'zh-CN', 'en'],
    );
  });

  it('passes the account on with its name trimmed, audits the sign-in with its client, and answers with 303', async () => {
    const back = await client.submit({}, { username: '李 &+% ' }, { headers: { Origin: PUBLIC_URL } });
    const { code, ...rest } = answerIn(back);
    assert.deepEqual(
      [back.status, typeof code, rest],
      [303, 'string', { state: 'some state', iss: PUBLIC_URL }],
    );
    assert.deepEqual(backend.logins[0].fields, { username: '李 &+%', password: PASSWORD });
    assert.deepEqual(
      audit().map((line) => [line.event, line.outcome, line.caller, line.client, line.returns_to]),
      [['login', 'ok', '李 &+%', 'Test app', 'http://127.0.0.1:5555']],
    );
  });

  it('is shown again after a failure, with the username and without the password', async () => {
    const { status, raw } = await client.submit({}, { password: 'mistyped' });
    assert.equal(status, 401);
    assert.match(raw, /role="alert"><p>The username or password is wrong.*value="li".*name="password"/);
    assert.doesNotMatch(raw, /mistyped/);
    assert.match(
      (await client.submit({ ui_locales: 'zh' }, { password: '' })).raw,
      /请填写用户名和密码.*<input/,
    );
    await backend.stop();
    assert.match((await client.submit()).raw, /could not sign you in.*\(request \w+\).*<input/);
    assert.deepEqual(
      audit().map(({ outcome, caller }) => [outcome, caller]),
      ['invalid_credentials', 'invalid_request', 'backend_unreachable'].map((outcome) => [
        outcome,
        undefined,
      ]),
    );
  });

  it("words the backend's refusal of an account, and the wait that it asks for", async () => {
    backend.login = (_, res) => void res.writeHead(403).end();
    assert.match((await client.submit()).raw, /may be disabled.*\(request \w+\)/);
    backend.login = (_, res) => void res.writeHead(429, { 'Retry-After': '900' }).end();
    assert.match((await client.submit({ ui_locales: 'zh' })).raw, /请 15 分钟后再试/);
  });

  it('shares one throttle with /login', async () => {
    const login = (password) => send(new URL('/login', url), { body: { username: 'li', password } });
    for (let i = 0; i < 3; i++) await login('wrong');
    for (let i = 0; i < 2; i++) await client.submit({}, { password: 'wrong' });
    const { status, headers, raw } = await client.submit();
    assert.deepEqual([status, (await login(PASSWORD)).status, backend.logins.length], [429, 429, 5]);
    assert.ok(Number(headers['retry-after']) > 0);
    assert.match(raw, /Try again in 5 min/);
  });

  it("takes no post from another site's page", async () => {
    const { status } = await client.submit({}, {}, { headers: { Origin: 'https://other.example' } });
    assert.deepEqual([status, backend.logins], [403, []]);
  });

  it('uses the only registered address if the request names none, and keeps its query', async () => {
    const single = await oauthClient(url, {}, `${CALLBACK}?app=1`);
    const unnamed = { redirect_uri: undefined };
    const { app, code } = answerIn(await single.submit(unnamed));
    assert.equal(app, '1');
    assert.equal((await pingWith(url, (await single.exchange(code, unnamed)).json.access_token)).status, 200);
  });

  const shownToTheUser: [string, object, RegExp][] = [
    ['no client', { client_id: undefined }, /client_id is missing/],
    ['an unknown client', { client_id: 'v1.abc' }, /not from this server/],
    [
      'a place that is not allowed',
      { redirect_uri: 'https://other.example/' },
      /other\.example.* is not allowed/,
    ],
    ['a path that was not registered', { redirect_uri: `${CALLBACK}/more` }, /is not allowed/],
    ['an allowed place of another client', { redirect_uri: 'https://vscode.dev/redirect' }, /is not allowed/],
  ];
  for (const [name, query, reason] of shownToTheUser) {
    it(`refuses ${name} with a reason, and with no form or redirect`, async () => {
      for (const { status, headers, raw } of [await client.open(query), await client.submit(query)]) {
        assert.deepEqual([status, headers.location, backend.logins], [400, undefined, []]);
        assert.match(raw, reason);
        assert.doesNotMatch(raw, /<form/);
      }
    });
  }

  it('refuses a parameter that is sent twice', async () => {
    const { status, raw } = await send(new URL(`${client.link()}&redirect_uri=x`, url), { method: 'GET' });
    assert.equal(status, 400);
    assert.match(raw, /redirect_uri was sent twice/);
  });

  const toldToTheClient: [string, object, string, RegExp][] = [
    ['no PKCE', { code_challenge: undefined }, 'invalid_request', /PKCE is required/],
    ['plain PKCE', { code_challenge_method: 'plain' }, 'invalid_request', /S256/],
    [
      'PKCE with no method, which means plain',
      { code_challenge_method: undefined },
      'invalid_request',
      /S256/,
    ],
    ['the implicit flow', { response_type: 'token' }, 'unsupported_response_type', /must be code/],
    ['another audience', { resource: 'https://other.example/mcp' }, 'invalid_target', /regs\.example\/mcp/],
  ];
  for (const [name, query, expected, reason] of toldToTheClient) {
    it(`sends a request with ${name} back to the client, before any password is tried`, async () => {
      for (const reply of [await client.open(query), await client.submit(query)]) {
        const { error_description, ...rest } = answerIn(reply);
        assert.deepEqual(rest, { error: expected, state: 'some state', iss: PUBLIC_URL });
        assert.match(error_description, reason);
      }
      assert.deepEqual(backend.logins, []);
    });
  }

  it('takes each name of this sidecar as its audience', async () => {
    for (const resource of [
      PUBLIC_URL,
      `${PUBLIC_URL}/`,
      `${PUBLIC_URL}/mcp/`,
      'HTTPS://REGS.example:443/mcp',
    ]) {
      assert.equal((await client.open({ resource })).status, 200, resource);
    }
  });
});
