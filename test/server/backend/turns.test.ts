import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTurns } from '../../../lib/server/backend/turns.ts';
import { InFlight } from '../../../lib/server/in-flight.ts';

describe('the turns of large replies', () => {
  it('let each go on only after the work that the one before started has ended, even by failing', async () => {
    const [saving, events] = [new InFlight(), []];
    const takeTurn = createTurns(() => saving.settled());
    async function read(name) {
      await takeTurn();
      events.push(`${name} read`);
      const save = sleep(5).then(() => (events.push(`${name} ended`), assert.notEqual(name, 'b')));
      await saving.track(save);
    }
    await Promise.allSettled(['a', 'b', 'c'].map(read));
    assert.deepEqual(events, ['a read', 'a ended', 'b read', 'b ended', 'c read', 'c ended']);
  });
});
