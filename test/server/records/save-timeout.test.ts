import assert from 'node:assert/strict';
import { syncBuiltinESMExports } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { toAnswer } from '../../../lib/server/questions/answer.ts';
import { Records } from '../../../lib/server/records/records.ts';
import { noMetrics } from '../../../lib/server/telemetry/metrics.ts';

describe('the time that a record may take to save', () => {
  let clock, records, finishWrite, errors;
  beforeEach(() => {
    clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout'] });
    syncBuiltinESMExports();
    errors = [];
    const folder = { deleteAbandoned() {}, write: () => new Promise((resolve) => (finishWrite = resolve)) };
    const log = { error: ({ cause }) => errors.push(cause) };
    records = new Records(folder, { RECORDS_DAYS: 0 }, { log, metrics: noMetrics });
  });
  afterEach(() => {
    records.close();
    clock.uninstall();
    syncBuiltinESMExports();
  });

  const { origin } = toAnswer({ answer: '', sources: [] }, { query: 'q', topK: 5 });
  const save = () => records.save({}, origin, { user: 'a' }, 'request');

  it('ends for a folder that hangs', async () => {
    const saving = save();
    await clock.tickAsync(10_000);
    assert.equal(await saving, undefined);
    assert.deepEqual(errors, ['the folder did not answer within 10 s']);
  });

  it('is not used up by a pause of this process', async () => {
    const saving = save();
    clock.jump(60_000);
    await nextTurn();
    finishWrite(true);
    assert.ok((await saving).id);
  });
});
