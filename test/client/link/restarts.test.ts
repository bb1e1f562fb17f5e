import assert from 'node:assert/strict';
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { SidecarFailure } from '../../../lib/client/link/failure.ts';
import { Restarts } from '../../../lib/client/link/restarts.ts';

const fail = (code, passing = true) => Promise.reject(new SidecarFailure(code, `${code}.`, { passing }));
const refused = () => fail('ECONNREFUSED');

describe('waiting for a restart', () => {
  let clock, restarts, attempts;
  const seconds = () => clock.now / 1000;
  beforeEach(() => {
    clock = FakeTimers.install({ now: 0, toFake: ['Date', 'setTimeout', 'clearTimeout'] });
    syncBuiltinESMExports();
    restarts = new Restarts();
    restarts.served();
    attempts = 0;
  });
  afterEach(() => {
    clock.uninstall();
    syncBuiltinESMExports();
  });

  /** One call to a sidecar that acts as `sidecar(signal)` says. Resolves to its result or its failure's code. */
  async function call(sidecar, signal?) {
    let ending;
    const attempt = (closed) => (attempts++, sidecar(closed));
    void restarts.outlast(attempt, signal).then(
      (result) => (ending = result),
      (error) => (ending = error instanceof SidecarFailure ? error.code : error.name),
    );
    await clock.tickAsync(0);
    while (ending === undefined) await clock.tickAsync(50);
    return ending;
  }

  /** Calls as a model does: again and again, while it is told to. */
  async function persist(sidecar) {
    for (;;) {
      const startedAt = seconds();
      const ending = await call(sidecar);
      assert.ok(seconds() - startedAt <= 45.1, 'no call outlasts a client');
      if (ending !== 'restarting') return ending;
    }
  }

  /** Holds a request until `second`, or until it is closed. */
  const holdUntil = (second, signal) =>
    sleep(second * 1000 - clock.now, undefined, { signal }).catch(() => fail('ETIMEDOUT', false));

  it('outlasts the longest stop, and the start after it', async () => {
    const sidecar = async () => (seconds() < 210 ? fail('stopping') : seconds() < 230 ? refused() : 'answer');
    assert.equal(await persist(sidecar), 'answer');
    assert.ok(attempts < 150, 'it asks seldom, since each try is an audit line');
  });

  it('fails after four minutes without service, and from then on at once', async () => {
    assert.equal(await persist(refused), 'ECONNREFUSED');
    const failedAt = seconds();
    assert.ok(failedAt >= 240 && failedAt < 245, String(failedAt));
    assert.equal(await call(refused), 'ECONNREFUSED');
    assert.equal(seconds(), failedAt);
  });

  it('fails at once if the sidecar was never up, unless it says that it is stopping', async () => {
    restarts = new Restarts();
    assert.deepEqual([await call(refused), seconds()], ['ECONNREFUSED', 0]);
    assert.equal(await call(() => (seconds() < 1 ? fail('stopping') : refused())), 'restarting');
  });

  it('starts the allowance anew once the sidecar has served', async () => {
    const sidecar = async () => (seconds() < 200 ? refused() : (restarts.served() ?? 'answer'));
    assert.equal(await persist(sidecar), 'answer');
    assert.equal(await persist(refused), 'ECONNREFUSED');
    assert.ok(seconds() >= 200 + 240, String(seconds()));
  });

  it('does not take the silence of a restarting host for service', async () => {
    const silent = (code, signal) =>
      holdUntil(seconds() + 5, signal).then(() => fail(code, code === 'http_504'));
    const sidecar = (signal) =>
      attempts === 1 ? refused() : silent(attempts % 2 ? 'ETIMEDOUT' : 'http_504', signal);
    assert.match(await persist(sidecar), /ETIMEDOUT|http_504/);
    assert.ok(seconds() >= 240 && seconds() < 260, String(seconds()));
  });

  it('tells a user who has left the network at once', async () => {
    for (const code of ['ENOTFOUND', 'ETIMEDOUT']) assert.equal(await call(() => fail(code, false)), code);
    assert.equal(attempts, 2);
  });

  it('does not count an earlier outage that nobody saw the end of', async () => {
    assert.equal(await call(refused), 'restarting');
    await clock.tickAsync('01:00:00');
    assert.equal(await call(refused), 'restarting');
  });

  it("counts a call's time from its start, and ends a sign-in that hangs", async () => {
    const sidecar = (signal) =>
      attempts === 1 ? holdUntil(40, signal).then(() => fail('ECONNRESET')) : new Promise(() => {});
    assert.deepEqual([await call(sidecar), seconds()], ['restarting', 45]);
  });

  it('sets no limit on a call that meets no restart', async () => {
    assert.equal(await call((signal) => holdUntil(180, signal).then(() => 'answer')), 'answer');
  });

  it('stops trying when the call is cancelled', async () => {
    const closer = new AbortController();
    setTimeout(() => closer.abort(), 10_000);
    assert.equal(await call(refused, closer.signal), 'AbortError');
    assert.equal(clock.countTimers(), 0);
  });
});
