import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import FakeTimers from '@sinonjs/fake-timers';
import { request } from '../../../lib/client/link/request.ts';
import { scriptedSidecar, sendJson, useCleanup } from '../scripted-sidecar.ts';

describe('a request to the sidecar', () => {
  const later = useCleanup();
  let clock;
  beforeEach(() => {
    clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout'] });
    later(() => clock.uninstall());
  });

  for (const viaProxy of [false, true]) {
    it(`gives up on a connection that never gets ready${viaProxy ? ', through a proxy' : ''}`, async () => {
      const silent = createServer();
      await once(silent.listen(0, '127.0.0.1'), 'listening');
      const url = new URL(`https://127.0.0.1:${silent.address().port}/mcp/`);
      const reply = request({ url, proxy: viaProxy ? new URL(`http://${url.host}`) : undefined }, url, {
        body: {},
      });
      const [socket] = await once(silent, 'connection');
      later(() => (socket.destroy(), void silent.close()));
      await once(socket, 'data');
      clock.tick(5000);
      await assert.rejects(reply, /did not answer in time.*VPN/);
    });
  }

  it('waits as long as it takes once the request has left', async () => {
    const sidecar = await scriptedSidecar(later);
    sidecar.admits = () => true;
    sidecar.mcp = (res) => {
      clock.tick('10:00');
      sendJson(res, 200, 'late');
    };
    assert.equal(await json((await request(sidecar, sidecar.url, { body: {} })).body), 'late');
  });
});
