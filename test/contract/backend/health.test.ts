import assert from 'node:assert/strict';
import nock from 'nock';
import { ORIGIN, useNockedSidecars } from './nocked.ts';

describe('/readyz', () => {
  const start = useNockedSidecars();
  const probe = () => nock(ORIGIN).get('/kb/api/v1/');
  const readiness = async () => (await (await start()).request('/readyz', { method: 'GET' })).json.status;

  it("takes any reply of the backend's router as ready, and leaves its slow health route alone", async () => {
    const health = nock(ORIGIN).get('/kb/api/v1/status/health').reply(200);
    probe().reply(404, { detail: 'Not Found' });
    assert.deepEqual([await readiness(), health.isDone()], ['ready', false]);
  });

  it('is not ready when the connection is refused, or a proxy says that the backend is gone', async () => {
    probe().replyWithError(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }));
    probe().reply(502);
    assert.deepEqual([await readiness(), await readiness()], Array(2).fill('backend_unreachable'));
    assert.ok(nock.isDone());
  });
});
