import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import FakeTimers from '@sinonjs/fake-timers';
import jwt from 'jsonwebtoken';
import { PASSWORD } from '../../../support/backend.ts';
import { useFolder } from '../../../support/cli.ts';
import { answerIn, OAUTH, oauthClient, pingWith } from '../../../support/oauth.ts';
import { useStacks } from '../../../support/stack.ts';
import { now, SECRET, tokenFor } from '../../../support/tokens.ts';
import { search } from '../../../support/wire.ts';

describe('codes and access tokens', () => {
  const start = useStacks();
  const folder = useFolder();
  let url, backend, lines, audit, client, clock;
  beforeEach(async () => {
    ({ url, backend, lines, audit } = await start({ ...OAUTH, LOG_LEVEL: 'trace' }));
    client = await oauthClient(url);
  });
  afterEach(() => (clock = void clock?.uninstall()));
  const skip = (seconds) =>
    (clock = FakeTimers.install({ now: Date.now() + seconds * 1000, toFake: ['Date'] }));

  function assertRefused({ status, json }, [expectedStatus, error], reason) {
    assert.deepEqual([status, json.error], [expectedStatus, error]);
    assert.match(json.error_description, reason);
  }
  const BAD_GRANT: [number, string] = [400, 'invalid_grant'];
  const BAD_TOKEN: [number, string] = [401, 'invalid_token'];

  it("gives a token that lasts as long as the backend's, hides it, and comes with no refresh token", async () => {
    const theirs = tokenFor('li', { exp: now() + 7200 });
    backend.login = () => ({ access_token: theirs });
    const { headers, json } = await client.exchange(await client.code());
    const { access_token, expires_in, ...rest } = json;
    assert.deepEqual([rest, headers['cache-control']], [{ token_type: 'Bearer' }, 'no-store']);
    assert.ok(expires_in > 7100 && expires_in <= 7200);
    const readable = access_token.split('.').map((part) => Buffer.from(part, 'base64url').toString());
    assert.deepEqual(JSON.parse(readable[0]), { alg: 'dir', enc: 'A256GCM', typ: 'access_token', v: 1 });
    assert.ok(!readable.join().includes(theirs));

    await search(url, 'q', { token: access_token });
    assert.equal(backend.asked[0].headers.authorization, `Bearer ${theirs}`);
  });

  it('needs no memory: each step may reach another process', async () => {
    const [second, third, fourth] = await Promise.all([1, 2, 3].map(() => start(OAUTH)));
    const { code } = answerIn(await client.submit({}, {}, { at: second.url }));
    const { json } = await client.exchange(code, {}, { at: third.url });
    assert.equal((await pingWith(fourth.url, json.access_token)).status, 200);
  });

  it('still opens a token of version 1', async () => {
    const sealed =
      'eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIiwidHlwIjoiYWNjZXNzX3Rva2VuIiwidiI6MX0..cCFqT_-A3JJHkTbX.WJ1v6GssAaj7Plv05lmIj70M09G1dKM_BY4aY32MoXWSbbTkrxmjqc2EnjEjp_l_XPTDx4hHSZTzNdajbrWBpDVJzAZREzqN7eexM5BOCTCUourFnUkWmI2XKV8VSJvYeRCePtJ_5dzSMYRCBpIP6NZuWHjjGiwK1nP9US2O5d9vzkchHBoT-CjWNi6h5Ow02WJkmxABrvL1L4ONcaGFAnaTBDzkhvXisKPSGpqJQAugQibAB_S1X1SbkuEN5BJlQkYoen7s_Z4YYAA8LwQi_OkEpVgT-dEu_nu32HhjgQ.Y9FM43HpaQCWt2Az0hU3tA';
    assert.equal((await pingWith(url, sealed)).status, 200);
  });

  it('seals with OAUTH_SECRET where the sidecar has only a public key', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(folder.file('key'), publicKey.export({ type: 'spki', format: 'pem' }));
    const keyed = await start({
      ...OAUTH,
      OAUTH_SECRET: SECRET,
      JWT_SECRET: '',
      JWT_PUBLIC_KEY_FILE: folder.file('key'),
      JWT_ALGORITHM: 'ES256',
    });
    keyed.backend.login = () => ({
      token: jwt.sign({ exp: now() + 60 }, privateKey, { algorithm: 'ES256' }),
    });
    assert.equal((await pingWith(keyed.url, await (await oauthClient(keyed.url)).token())).status, 200);
  });

  it('takes an empty resource for one that was not sent', async () => {
    const empty = { resource: '' };
    assert.equal((await client.exchange(await client.code(empty), empty)).status, 200);
  });

  it('carries a backend token whose exp is past the last date', async () => {
    backend.login = () => ({ access_token: tokenFor('li', { exp: 2 ** 63 }) });
    assert.equal((await pingWith(url, await client.token())).status, 200);
  });

  it('carries a long backend token, and says so on the form when one is too long', async () => {
    backend.login = () => ({ access_token: tokenFor('li', { groups: 'g'.repeat(7300) }) });
    assert.equal((await pingWith(url, await client.token())).status, 200);
    backend.login = () => ({ access_token: tokenFor('li', { groups: 'g'.repeat(7500) }) });
    const { status, raw } = await client.submit();
    assert.equal(status, 502);
    assert.match(raw, /token has 10\d{3} characters, and browser sign-in can carry 10000.*fewer claims/);
  });

  it('takes a code in the hour that is repeated when summer time ends', async () => {
    const { TZ } = process.env;
    process.env.TZ = 'Europe/Berlin';
    try {
      clock = FakeTimers.install({ now: Date.parse('2025-10-26T01:30Z'), toFake: ['Date'] });
      assert.equal((await client.exchange(await client.code())).status, 200);
    } finally {
      if (TZ === undefined) delete process.env.TZ;
      else process.env.TZ = TZ;
    }
  });

  const wrongExchanges: [string, object, [number, string], RegExp][] = [
    ['a wrong verifier', { code_verifier: 'v'.repeat(43) }, BAD_GRANT, /verifier is invalid/],
    ['no verifier', { code_verifier: undefined }, BAD_GRANT, /Missing.*code_verifier/],
    ['no code', { code: undefined }, [400, 'invalid_request'], /Missing.*code/],
    ['a made-up code', { code: 'abc' }, BAD_GRANT, /was changed/],
    [
      'another redirect',
      { redirect_uri: 'http://127.0.0.1:1/callback' },
      [400, 'invalid_request'],
      /redirect_uri/,
    ],
    [
      'another audience',
      { resource: 'https://other.example/mcp' },
      [400, 'invalid_target'],
      /another server/,
    ],
    ['an unknown client', { client_id: 'abc' }, [400, 'invalid_client'], /client is invalid/],
    ['a refresh, and not as a bad client', { grant_type: 'refresh_token' }, BAD_GRANT, /no refresh tokens/],
    ['the password grant', { grant_type: 'password' }, [400, 'unsupported_grant_type'], /authorization_code/],
  ];
  for (const [name, fields, error, reason] of wrongExchanges) {
    it(`refuses ${name}`, async () =>
      assertRefused(await client.exchange(await client.code(), fields), error, reason));
  }

  it("refuses another client's code", async () => {
    const { client_id } = (await oauthClient(url, { client_name: 'Other' })).registration.json;
    assertRefused(await client.exchange(await client.code(), { client_id }), BAD_GRANT, /code is invalid/);
  });

  it('takes a code once, even if it comes many times at once', async () => {
    const code = await client.code();
    const replies = await Promise.all([1, 2, 3, 4].map(() => client.exchange(code)));
    const refused = replies.filter(({ status }) => status !== 200);
    assert.equal(refused.length, 3);
    for (const reply of refused) assertRefused(reply, BAD_GRANT, /already used/);
  });

  it('refuses a code from before its own start, which may have been used, and logs why', async () => {
    const code = await client.code();
    assert.equal((await client.exchange(code)).status, 200);
    const restarted = await start(OAUTH);
    assertRefused(await client.exchange(code, {}, { at: restarted.url }), BAD_GRANT, /older than the start/);
    assert.match(restarted.lines.at(-1).detail, /older than the start/);
  });

  it('refuses a code after a minute', async () => {
    const code = await client.code();
    skip(61);
    assertRefused(await client.exchange(code), BAD_GRANT, /has expired/);
  });

  it('takes neither a code for a token, nor a token for a code', async () => {
    assertRefused(await pingWith(url, await client.code()), BAD_TOKEN, /not an access token/);
    assertRefused(await client.exchange(await client.token()), BAD_GRANT, /not an authorization code/);
  });

  it('refuses what was issued for another address, under another secret or while sign-in is off', async () => {
    const token = await client.token();
    const elsewhere = await start({ ...OAUTH, PUBLIC_URL: 'https://other.example' });
    assertRefused(await pingWith(elsewhere.url, token), BAD_TOKEN, /another address/);
    const unnamed = { resource: undefined };
    assertRefused(
      await client.exchange(await client.code(), unnamed, { at: elsewhere.url }),
      BAD_GRANT,
      /another address/,
    );
    const rekeyed = await start({ ...OAUTH, OAUTH_SECRET: 'another secret' });
    assertRefused(await pingWith(rekeyed.url, token), BAD_TOKEN, /secret was/);
    assertRefused(await pingWith((await start()).url, token), BAD_TOKEN, /well-formed/);
  });

  it('refuses a token with any part changed, even in the spare bits of its last character', async () => {
    const parts = (await client.token()).split('.');
    const next = (character) => (character === 'A' ? 'B' : 'A');
    const lastPlusOne = String.fromCharCode(parts[4].at(-1).charCodeAt(0) + 1);
    const changed = [
      ...parts.map((part, i) => parts.with(i, next(part[0]) + part.slice(1))),
      parts.with(4, parts[4].slice(0, -1) + lastPlusOne),
    ];
    for (const token of changed)
      assertRefused(await pingWith(url, token.join('.')), BAD_TOKEN, /was changed/);

    const later = Buffer.from('{"typ":"access_token","v":2}').toString('base64url');
    assertRefused(await pingWith(url, parts.with(0, later).join('.')), BAD_TOKEN, /another version/);
  });

  it("answers with a 401 once the backend's token has expired, and lets the same client sign in again", async () => {
    const token = await client.token();
    skip(3601);
    const refusal = await pingWith(url, token);
    assertRefused(refusal, BAD_TOKEN, /has expired/);
    assert.match(refusal.headers['www-authenticate'], /^Bearer error="invalid_token", resource_metadata="/);
    assert.equal((await pingWith(url, await client.token())).status, 200);
  });

  it('puts no password, code or token in the log, the audit log or an error', async () => {
    const theirs = tokenFor('li');
    backend.login = ({ password }, res) => {
      if (password === PASSWORD) return { access_token: theirs };
      res.statusCode = 422;
      return { detail: [{ input: password }] };
    };
    const [code, token] = [await client.code(), await client.token()];
    await search(url, 'q', { token });
    const errors = [
      await client.submit({}, { password: 'mistyped-password' }),
      await client.exchange(code, { code_verifier: 'wrong-verifier'.repeat(4) }),
      await client.exchange(code),
      await client.exchange(token),
      await client.exchange(code, { grant_type: 'refresh_token', refresh_token: token }),
      await pingWith(url, code),
      await pingWith(url, `${token}x`),
    ];
    assert.ok(errors.every(({ status }) => status >= 400) && audit().length >= 6);
    const written = JSON.stringify([lines, errors]);
    const cipherTexts = [code, token].map((sealed) => sealed.split('.')[3].slice(0, 20));
    for (const secret of [
      PASSWORD,
      'mistyped-password',
      'wrong-verifier',
      theirs.split('.')[2],
      ...cipherTexts,
    ]) {
      assert.ok(!written.includes(secret), secret);
    }
  });
});
