import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import jwt from 'jsonwebtoken';
import { useFolder } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { now, SECRET, tokenFor } from '../../support/tokens.ts';
import { callTool, search, searchBody, send } from '../../support/wire.ts';

describe('authentication', () => {
  const start = useStacks();
  const folder = useFolder();
  const asking = (url, Authorization) =>
    send(url, { body: searchBody({ query: 'q' }), headers: { Authorization } });
  const part = (text) => Buffer.from(text).toString('base64url');

  const refused: [string, () => string | undefined, RegExp][] = [
    ['no token', () => undefined, /No token was sent/],
    ['an unfilled variable', () => 'Bearer ${TOKEN}', /variable was not filled in/],
    ['Bearer alone', () => 'Bearer', /variable was not filled in/],
    ['an expired token', () => tokenFor('u', { exp: now() - 31 }), /expired/],
    ['a token from the future', () => tokenFor('u', { nbf: now() + 60 }), /not valid yet/],
    ['a token that never expires', () => jwt.sign({ sub: 'u' }, SECRET), /no exp claim/],
    ['another secret', () => tokenFor('u', {}, 'other'), /signature is wrong/],
    [
      'another algorithm',
      () => jwt.sign({ exp: now() + 60 }, SECRET, { algorithm: 'HS512' }),
      /JWT_ALGORITHM/,
    ],
    ['an unsigned token', () => `${part('{"alg":"none"}')}.${part('{"exp":9999999999}')}.`, /JWT_ALGORITHM/],
    [
      'a payload that is not JSON',
      () => `${part('{"alg":"HS256","typ":"JWT"}')}.${part('no')}.x`,
      /well-formed/,
    ],
    ['a signed payload that is only text', () => jwt.sign('text', SECRET), /no exp claim/],
    ['a refresh token', () => tokenFor('u', { type: 'refresh' }), /no access token/],
    ['a password-reset token', () => tokenFor('u', { token_type: 'password_reset' }), /no access token/],
    ['a token marked as for refresh', () => tokenFor('u', { refresh: true }), /no access token/],
    ['a reset token', () => tokenFor('u', { purpose: 'reset' }), /no access token/],
    ['an ID token', () => tokenFor('u', { type: 'access', token_use: 'id' }), /JWT_ACCESS_TYPES/],
    ['an audience that was not asked for', () => tokenFor('u', { aud: 'reset' }), /set JWT_AUDIENCE/],
    ['bytes that are not UTF-8', () => 'Bearer \xb9\xfa\xff', /well-formed/],
  ];
  for (const [name, header, advice] of refused) {
    it(`refuses ${name} before calling the backend`, async () => {
      const { url, backend, audit } = await start();
      const { status, headers, json } = await asking(url, header());
      assert.equal(status, 401);
      assert.match(headers['www-authenticate'], /^Bearer\b/);
      assert.match(json.error_description, advice);
      assert.equal(backend.asked.length, 0);
      assert.deepEqual(
        audit().map(({ outcome, request_id }) => [outcome, request_id]),
        [['unauthorized', json.request_id]],
      );
    });
  }

  it('takes a token however its scheme was typed, and forwards it one way', async () => {
    const { url, backend } = await start();
    const token = tokenFor('u', { exp: now() - 5 });
    for (const prefix of ['bearer ', 'Bearer Bearer  ', '']) await asking(url, prefix + token);
    assert.deepEqual(
      backend.asked.map(({ headers }) => headers.authorization),
      Array(3).fill(`Bearer ${token}`),
    );
  });

  it('checks issuer and audience once they are set', async () => {
    const { url } = await start({ JWT_ISSUER: 'rag', JWT_AUDIENCE: 'mcp' });
    const statusOf = async (claims) => (await asking(url, tokenFor('u', claims))).status;
    assert.equal(await statusOf({ iss: 'rag', aud: ['web', 'mcp'] }), 200);
    assert.deepEqual([await statusOf({ iss: 'rag' }), await statusOf({ iss: 'x', aud: 'mcp' })], [401, 401]);
  });

  it('verifies with a public key, which cannot be used as a secret', async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const pem = publicKey.export({ type: 'spki', format: 'pem' }) as string;
    writeFileSync(folder.file('key'), `\ufeff${pem.replaceAll('\n', '\r\n')}`);
    const { url } = await start({
      JWT_SECRET: '',
      JWT_PUBLIC_KEY_FILE: folder.file('key'),
      JWT_ALGORITHM: 'es256',
    });
    assert.equal(
      (await asking(url, jwt.sign({ exp: now() + 60 }, privateKey, { algorithm: 'ES256' }))).status,
      200,
    );
    assert.equal((await asking(url, tokenFor('u', {}, pem))).status, 401);
  });

  it('reads a secret file as an editor saves it', async () => {
    writeFileSync(folder.file('secret'), `\ufeff${SECRET}\r\n`);
    const { url } = await start({ JWT_SECRET: '', JWT_SECRET_FILE: folder.file('secret') });
    assert.equal((await asking(url, tokenFor())).status, 200);
  });

  it('takes the usual types of access token, and one that the operator names', async () => {
    const statusOf = async ({ url }, claims) => (await asking(url, tokenFor('u', claims))).status;
    const usual = await start();
    for (const claims of [{ type: 'access' }, { typ: 'Bearer' }, { token_type: 'access_token' }])
      assert.equal(await statusOf(usual, claims), 200);
    assert.equal(await statusOf(await start({ JWT_ACCESS_TYPES: 'Session' }), { type: 'session' }), 200);
  });

  it('logs that a token from the future may mean a wrong clock', async () => {
    const { url, lines } = await start();
    await asking(url, tokenFor('u', { nbf: now() + 600 }));
    assert.match(lines.find(({ level }) => level === 'warn').detail, /clocks/);
  });

  it('keeps namesakes with 64-bit ids apart, and audits each by id and name', async () => {
    const { url, audit } = await start({ RECORDS_DIR: folder.file('records') });
    const ids = ['9007199254740992', '9007199254740993'];
    const [first, second] = ids.map((id) =>
      jwt.sign(`{"user_id":${id},"username":"王","exp":${now() + 60}}`, SECRET),
    );
    const { record_id, sources } = (await search(url, 'q', { token: first })).structuredContent;
    assert.equal(
      (await callTool(url, 'read_source', { uri: sources[0].uri }, { token: second })).isError,
      true,
    );
    const opens = async (token) =>
      (await send(new URL(`/records/${record_id}.json`, url), { method: 'GET', token })).status;
    assert.deepEqual([await opens(first), await opens(second)], [200, 404]);
    assert.deepEqual(
      audit()
        .filter(({ event }) => event === 'call')
        .map(({ caller, username }) => [caller, username]),
      ids.map((id) => [id, '王']),
    );
  });

  it('with auth off admits anyone, by address, and says so loudly', async () => {
    const { url, backend, lines, audit } = await start({ AUTH_ENABLED: 'false', JWT_SECRET: '' });
    assert.equal((await asking(url, undefined)).status, 200);
    assert.equal(backend.asked[0].headers.authorization, undefined);
    assert.equal(audit()[0].caller, '127.0.0.1');
    assert.ok(lines.some(({ level, msg }) => level === 'warn' && msg.includes('AUTH_ENABLED is false')));
  });
});
