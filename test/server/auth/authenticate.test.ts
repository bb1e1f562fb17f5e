import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import jwt from 'jsonwebtoken';
import { useFolder } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { now, SECRET, tokenFor } from '../../support/tokens.ts';
import { search, searchBody, send } from '../../support/wire.ts';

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

  it('names the user by sub, user_id, username, or a hash of the token', async () => {
    const { url, audit } = await start();
    for (const claims of [{ sub: 's', user_id: 7 }, { user_id: 7, username: 'n' }, { username: 'n' }, {}]) {
      await search(url, 'q', { token: jwt.sign({ ...claims, exp: now() + 60 }, SECRET) });
    }
    assert.match(
      audit()
        .map(({ caller }) => caller)
        .join(),
      /^s,7,n,token:[\da-f]{32}$/,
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
