import assert from 'node:assert/strict';
import { setImmediate as settled } from 'node:timers/promises';
import { createTurns } from '../../../lib/server/checks/turns.ts';

/** Starts the named jobs in two places. A name's letter is its caller. */
async function begin(...names) {
  const inTurn = createTurns(2);
  const running = new Map();
  for (const name of names) {
    const job = () => new Promise((resolve, reject) => running.set(name, { resolve, reject }));
    inTurn(name[0], job).catch(() => undefined);
  }
  await settled();
  return {
    running: () => [...running.keys()],
    async end(name, how = 'resolve') {
      running.get(name)[how]();
      running.delete(name);
      await settled();
    },
  };
}

describe('turns at the threads', () => {
  it('leave a place free while one caller has many jobs', async () => {
    const jobs = await begin('a1', 'a2', 'a3', 'b1');
    assert.deepEqual(jobs.running(), ['a1', 'b1']);
    await jobs.end('b1');
    assert.deepEqual(jobs.running(), ['a1']);
  });

  it("serve every waiting caller before anyone's second job, also after a failure", async () => {
    const jobs = await begin('a1', 'a2', 'b1', 'b2', 'c1', 'd1');
    await jobs.end('a1', 'reject');
    await jobs.end('b1');
    assert.deepEqual(jobs.running(), ['c1', 'd1']);
    await jobs.end('c1');
    await jobs.end('d1');
    assert.deepEqual(jobs.running(), ['a2', 'b2']);
  });
});
