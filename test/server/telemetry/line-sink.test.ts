import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { pino } from 'pino';
import { Audit } from '../../../lib/server/telemetry/audit.ts';
import { wholeLines } from '../../../lib/server/telemetry/line-sink.ts';

/** Takes `room` more bytes, and then fails with `code`. */
function outlet(room, code = 'ENOSPC') {
  const chunks: Buffer[] = [];
  const state = {
    room,
    refusals: 0,
    text: () => Buffer.concat(chunks).toString(),
    write: (bytes) => {
      if (state.room === 0) {
        state.refusals++;
        throw Object.assign(new Error(), { code });
      }
      chunks.push(bytes.subarray(0, Math.min(state.room, bytes.length)));
      state.room -= chunks.at(-1)!.length;
      return chunks.at(-1)!.length;
    },
  };
  return state;
}

describe('a sink of whole lines', () => {
  let clock;
  beforeEach(() => (clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] })));
  afterEach(() => clock.uninstall());

  it('gives each call one true audit line, at whichever byte the disk fills', () => {
    for (let room = 0; room < 300; room++) {
      const disk = outlet(room);
      const audit = new Audit(wholeLines(disk.write), pino({ enabled: false }), true);
      const call = () => audit.record({ event: 'call', outcome: 'answered', address: '::1', question: '问' });
      const given = [call(), call(), call(), call()];
      assert.equal(given.at(-1), false);
      disk.room = Infinity;
      given.push(call());
      assert.deepEqual(
        disk
          .text()
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line).outcome),
        given.map((answered) => (answered ? 'answered' : 'audit_failed')),
      );
    }
  });

  it('finishes a line that it began, even if no other follows', () => {
    const disk = outlet(2);
    wholeLines(disk.write).write('条文\n');
    disk.room = Infinity;
    clock.next();
    assert.equal(disk.text(), '条文\n');
  });

  it('waits for a reader that is only slow', () => {
    const pipe = outlet(0, 'EAGAIN');
    wholeLines((bytes) => {
      if (pipe.refusals === 3) pipe.room = Infinity;
      return pipe.write(bytes);
    }).write('line\n');
    assert.equal(pipe.text(), 'line\n');
  });

  it('waits only once for a reader that is stuck', () => {
    const pipe = outlet(0, 'EAGAIN');
    const sink = wholeLines((bytes) => (clock.tick(300), pipe.write(bytes)));
    assert.throws(() => sink.write('first\n'), { code: 'EAGAIN' });
    assert.ok(pipe.refusals > 1);
    pipe.refusals = 0;
    assert.throws(() => sink.write('second\n'), { code: 'EAGAIN' });
    assert.equal(pipe.refusals, 1);
  });
});
