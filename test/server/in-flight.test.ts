import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { InFlight } from '../../lib/server/in-flight.ts';

describe('work in flight', () => {
  it('is settled once the running work has ended, however it ends and whatever starts later', async () => {
    const work = new InFlight();
    const ended: string[] = [];
    work.track(sleep(5).then(() => assert.fail())).catch(() => ended.push('failed'));
    void work.track(sleep(10).then(() => ended.push('done')));
    const settled = work.settled();
    void work.track(new Promise(() => {}));
    await settled;
    assert.deepEqual(ended, ['failed', 'done']);
  });

  it('is drained only after the work that was queued behind it', async () => {
    const work = new InFlight();
    let ended = 0;
    void (async () => {
      for (let i = 0; i < 3; i++) await work.track(sleep(5).then(() => ended++));
    })();
    await work.drained();
    assert.equal(ended, 3);
  });
});
