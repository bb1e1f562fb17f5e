import assert from 'node:assert/strict';
import fc from 'fast-check';
import { seeded } from '../../support/seed.ts';
import { createRig } from './rig.ts';

const LIMITS = { BACKEND_CONCURRENCY: 2, BACKEND_QUEUE: 4, CALLER_QUEUE: 2, RATE_LIMIT_PER_MINUTE: 5 };
const OTHER_RESULTS = ['queued', 'answering', 'busy', 'rate_limited', 'hung_up', 'backend_error'];

const pick = fc.nat(99);
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      arrive: fc.constantFrom('a', 'b', 'c'),
      query: fc.constantFrom('x', 'y', 'z'),
      settle: fc.boolean(),
    }),
  },
  { weight: 1, arbitrary: fc.record({ hangUp: pick }) },
  { weight: 2, arbitrary: fc.record({ answer: pick }) },
  { weight: 1, arbitrary: fc.record({ fail: pick }) },
  { weight: 2, arbitrary: fc.record({ wait: fc.constantFrom(1, 6000, 45_000, 120_000, 300_000) }) },
);

describe('the scheduler, under random arrivals, hang-ups, failures and clock steps', () => {
  it("never passes the cap, leaks no slot, and gives nobody another's result", async () => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 60, size: 'max' }), async (steps) => {
        const rig = createRig(LIMITS);
        try {
          for (const { result } of await play(rig, steps))
            seen.add(OTHER_RESULTS.includes(result) ? result : 'answer');
        } finally {
          await rig.close();
        }
      }),
      seeded(200),
    );
    // So that the walk is known to reach every ending.
    assert.deepEqual(seen, new Set([...OTHER_RESULTS, 'answer']));
  });
});

async function play(rig, steps) {
  const calls: any[] = [];
  const open = () => rig.sent.filter((request) => request.open);
  const waiting = () => calls.filter(({ result }) => result === undefined);
  const one = (list, n) => list[n % list.length];
  const keyOf = ({ user, token, query }) => `${query} for ${user ?? token}`;

  function check() {
    assert.ok(open().length <= LIMITS.BACKEND_CONCURRENCY, 'the cap was passed');
    assert.equal(rig.load.active, open().length, 'a slot leaked');
    assert.ok(rig.load.queued <= LIMITS.BACKEND_QUEUE);
    assert.ok(rig.load.queued === 0 || open().length === LIMITS.BACKEND_CONCURRENCY, 'a slot stood idle');
    assert.equal(new Set(open().map(keyOf)).size, open().length, 'one question ran twice at once');
    for (const call of calls.filter(
      ({ result }) => result !== undefined && !OTHER_RESULTS.includes(result),
    )) {
      assert.equal(call.result, keyOf(call));
    }
  }

  /** The model: the calls that wait for a request when it ends, and only they, get its ending. */
  async function end(request, how) {
    await rig.tick(0);
    const own = waiting().filter((call) => keyOf(call) === keyOf(request));
    const others = waiting().filter((call) => !own.includes(call));
    await request[how]();
    for (const call of own) assert.equal(call.result, how === 'answer' ? keyOf(call) : 'backend_error');
    for (const call of others) assert.equal(call.result, undefined);
  }

  for (const { arrive, query, settle, hangUp, answer, fail, wait } of steps) {
    if (arrive) calls.push(rig.begin(arrive, query));
    // Left unsettled, the next step races this arrival.
    if (arrive && !settle) continue;
    if (hangUp !== undefined) await one(waiting(), hangUp)?.hangUp();
    if ((answer ?? fail) !== undefined && open().length > 0)
      await end(one(open(), answer ?? fail), fail === undefined ? 'answer' : 'fail');
    await rig.tick(wait ?? 0);
    check();
  }

  await rig.tick(0);
  while (open().length > 0) await end(open()[0], 'answer');
  check();
  assert.deepEqual(waiting(), []);
  await rig.tick(30_000);
  assert.deepEqual([rig.load, rig.scheduler.idle], [{ queued: 0, active: 0 }, true]);
  return calls;
}
