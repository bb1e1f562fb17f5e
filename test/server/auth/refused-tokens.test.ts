import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { useFolder } from '../../support/cli.ts';
import { OAUTH, oauthClient, pingWith } from '../../support/oauth.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { search, send } from '../../support/wire.ts';

describe('a valid token that the backend refuses', () => {
  const start = useStacks();
  const folder = useFolder();

  async function refusedWith(status) {
    const { url, backend } = await start({ ...OAUTH, RECORDS_DIR: folder.file('records') });
    const token = tokenFor('li');
    backend.login = () => ({ access_token: token });
    const sealed = await (await oauthClient(url)).token();
    const { record_id } = (await search(url, 'before', { token })).structuredContent;
    backend.answer = (_, res) => void res.writeHead(status).end();
    assert.equal((await search(url, 'after', { token: sealed })).isError, true);
    return { url, token, sealed, record_id };
  }

  it('gets 401 and the challenge on every route, bare or sealed, while a new token works', async () => {
    const { url, token, sealed, record_id } = await refusedWith(401);
    for (const as of [token, sealed]) {
      const get = (path) => send(new URL(path, url), { method: 'GET', token: as });
      const replies = [pingWith(url, as), get('/records.json'), get(`/records/${record_id}.json`)];
      for (const { status, headers, json } of await Promise.all(replies)) {
        assert.equal(status, 401);
        assert.match(headers['www-authenticate'], /^Bearer error="invalid_token", resource_metadata="/);
        assert.match(json.error_description, /account is disabled/);
      }
    }
    assert.equal((await pingWith(url, tokenFor('li', { jti: 'new' }))).status, 200);
  });

  it('is taken again after 5 minutes', async () => {
    const clock = FakeTimers.install({ now: Date.now(), toFake: ['Date', 'performance'] });
    try {
      clock.tick(1);
      const { url, token } = await refusedWith(401);
      clock.tick(299_000);
      assert.equal((await pingWith(url, token)).status, 401);
      clock.tick(2000);
      assert.equal((await pingWith(url, token)).status, 200);
    } finally {
      clock.uninstall();
    }
  });

  it('is not remembered after a 403, which a firewall may send', async () => {
    const { url, token } = await refusedWith(403);
    assert.equal((await pingWith(url, token)).status, 200);
  });
});
