import assert from 'node:assert/strict';
import { once } from 'node:events';
import Koa from 'koa';
import { identifyRequest } from '../../../lib/server/http/identify-request.ts';
import { findPublicUrl } from '../../../lib/server/http/public-url.ts';
import { send } from '../../support/wire.ts';

describe('the address that users see', () => {
  async function found(setting, trustedProxies, proto?) {
    const app = new Koa<any>().use(identifyRequest(trustedProxies)).use(findPublicUrl(setting));
    const server = app.use((ctx) => (ctx.body = ctx.state.publicUrl)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const headers = { Host: 'regs.example:81', 'X-Forwarded-Proto': proto, 'X-Forwarded-Host': 'other' };
    const url = `http://127.0.0.1:${(server.address() as any).port}`;
    return (await send(url, { method: 'GET', headers }).finally(() => server.close())).raw;
  }

  it('is PUBLIC_URL, whatever the request says', async () => {
    assert.equal(await found('https://a.example/regs', ['127.0.0.1'], 'http'), 'https://a.example/regs');
  });

  it("is otherwise the Host, with the socket's scheme or a trusted proxy's", async () => {
    assert.equal(await found(undefined, [], 'https'), 'http://regs.example:81');
    assert.equal(await found(undefined, ['127.0.0.1']), 'http://regs.example:81');
    assert.equal(await found(undefined, ['127.0.0.1'], 'HTTPS, http'), 'https://regs.example:81');
    assert.equal(await found(undefined, ['127.0.0.1'], 'javascript'), 'http://regs.example:81');
  });
});
