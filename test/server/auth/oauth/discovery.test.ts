import assert from 'node:assert/strict';
import { OAUTH, PUBLIC_URL } from '../../../support/oauth.ts';
import { useStacks } from '../../../support/stack.ts';
import { rpc, send } from '../../../support/wire.ts';

describe('discovery of browser sign-in', () => {
  const start = useStacks();
  const get = (url, path) =>
    send(new URL(path, url), { method: 'GET', headers: { Authorization: undefined } });
  const challengeAt = async (url, Authorization?) =>
    (await send(url, { body: rpc('ping'), headers: { Authorization } })).headers['www-authenticate'];

  for (const prefix of ['', '/tools/regs']) {
    const publicUrl = PUBLIC_URL + prefix;

    it(`leads from a 401 to the resource ${publicUrl}/mcp, with the slash as the client wrote it`, async () => {
      const { url } = await start({ ...OAUTH, PUBLIC_URL: `${publicUrl}/` });
      for (const path of ['/mcp', '/mcp/']) {
        const wellKnown = `/.well-known/oauth-protected-resource${prefix}${path}`;
        const named = `resource_metadata="${PUBLIC_URL}${wellKnown}"`;
        assert.equal(await challengeAt(new URL(path, url)), `Bearer ${named}`);
        assert.equal(await challengeAt(new URL(path, url), 'x'), `Bearer error="invalid_token", ${named}`);
        const { json } = await get(url, wellKnown);
        assert.deepEqual([json.resource, json.authorization_servers], [publicUrl + path, [publicUrl]]);
      }
      assert.equal((await get(url, '/.well-known/oauth-protected-resource')).json.resource, publicUrl);
    });

    it(`describes the issuer ${publicUrl}, and offers nothing that it cannot do`, async () => {
      const { url } = await start({ ...OAUTH, PUBLIC_URL: publicUrl });
      assert.deepEqual((await get(url, `/.well-known/oauth-authorization-server${prefix}`)).json, {
        issuer: publicUrl,
        authorization_endpoint: `${publicUrl}/oauth/authorize`,
        token_endpoint: `${publicUrl}/oauth/token`,
        registration_endpoint: `${publicUrl}/oauth/register`,
        response_types_supported: ['code'],
        response_modes_supported: ['query'],
        grant_types_supported: ['authorization_code'],
        code_challenge_methods_supported: ['S256'],
        token_endpoint_auth_methods_supported: ['none'],
        authorization_response_iss_parameter_supported: true,
      });
      const unknown = await get(url, '/.well-known/oauth-authorization-server/other');
      assert.equal(unknown.status, 404);
      assert.doesNotMatch(unknown.json.error_description, /no OAuth/);
    });
  }

  it('is absent while the setting is off, even with a PUBLIC_URL', async () => {
    const { url } = await start({ PUBLIC_URL });
    assert.deepEqual(
      [await challengeAt(url), await challengeAt(url, 'x')],
      ['Bearer', 'Bearer error="invalid_token"'],
    );
    for (const path of [
      '/.well-known/oauth-protected-resource',
      '/.well-known/oauth-protected-resource/mcp',
      '/.well-known/oauth-authorization-server',
      '/oauth/register',
      '/oauth/authorize',
      '/oauth/token',
    ]) {
      const { status, json } = await get(url, path);
      assert.equal(status, 404, path);
      assert.match(json.error_description, /has no OAuth/);
    }
  });
});
