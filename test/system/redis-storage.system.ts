import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import FakeTimers from '@sinonjs/fake-timers';
import { pino } from 'pino';
import { z } from 'zod';
import { createRedisStorage } from '../../lib/server/store/redis-storage.ts';
import { describeStorage } from '../server/store/storage-suite.ts';
import { until } from '../support/wire.ts';
import { useLater } from './programs.ts';
import { startRedis } from './redis.ts';

describe('storage on a real Redis', () => {
  const atTheEnd = useLater(after);
  const later = useLater();
  let redis;
  before(async () => void (redis = await startRedis(atTheEnd)));

  async function open(changes: boolean[] = []) {
    const storage = await createRedisStorage(redis.url, pino({ enabled: false }), (up) => changes.push(up));
    await until(() => changes.at(-1));
    return storage;
  }

  // A process reads its own memory first, so only a second one shows what Redis holds.
  async function openPair(changes?: boolean[]) {
    const [writer, reader] = await Promise.all([open(), open(changes)]);
    return {
      store(spec) {
        const [written, read] = [writer.store(spec), reader.store(spec)];
        return {
          put: (owner, entries) => written.put(owner, entries),
          async get(owner, key) {
            // A miss is a round trip on the writer's connection, and so comes after its writes.
            await written.get('nobody', 'nothing');
            return read.get(owner, key);
          },
        };
      },
      limiter(spec) {
        const both = [writer.limiter(spec), reader.limiter(spec)];
        const next = () => both.reverse()[0];
        return { take: (key) => next().take(key), giveBack: (key) => next().giveBack(key) };
      },
      close: () => Promise.all([writer.close(), reader.close()]),
    };
  }

  describeStorage('in one process', open);
  describeStorage('written by one process and read by another', openPair);

  const newSpec = () => ({
    name: randomUUID(),
    ttlMs: 60_000,
    maxBytes: 10_000,
    maxBytesPerOwner: 350,
    bytesOf: (text) => text.length,
    schema: z.string(),
  });

  async function closedLater(opening) {
    const storage = await opening;
    later(() => storage.close());
    return storage;
  }

  it('sends its last writes before it closes', async () => {
    const spec = newSpec();
    const writer = await open();
    writer.store(spec).put('o', [['k', 'v']]);
    await writer.close();
    assert.equal(await (await closedLater(open())).store(spec).get('o', 'k'), 'v');
  });

  it('has at most 16 MiB on its way to Redis, and keeps the rest in memory', async () => {
    const spec = { ...newSpec(), maxBytes: 100e6, bytesOf: () => 6e6 };
    const store = (await closedLater(open())).store(spec);
    const shared: string[] = [];
    const put = (owner) => store.put(owner, [['key', 'value']], () => shared.push(owner));
    ['a', 'b', 'c'].forEach(put);
    assert.ok(await store.get('c', 'key'));
    await until(() => shared.length >= 2);
    put('d');
    await until(() => shared.includes('d'));
    assert.deepEqual(shared, ['a', 'b', 'd']);
  });

  it('fetches a value once, and keeps the copy no longer than Redis does', async () => {
    const spec = { ...newSpec(), schema: z.object({}), bytesOf: () => 1 };
    await redis.inspect((client) => client.set(`ai-regulations:v1:${spec.name}:o:k`, '{}', 'PX', 1000));
    const store = (await closedLater(open())).store(spec);
    const first = await store.get('o', 'k');
    assert.deepEqual(first, {});
    assert.equal(await store.get('o', 'k'), first);
    await until(async () => (await store.get('o', 'k')) === undefined);
  });

  it('gives a claim to one process at a time, renews it, and tells its holder of a waiter', async () => {
    const [{ claims: mine }, { claims: theirs }] = [await closedLater(open()), await closedLater(open())];
    const clock = FakeTimers.install({ toFake: ['setInterval', 'clearInterval'] });
    const claim = await mine.take('k');
    await redis.inspect((client) => client.pexpire('ai-regulations:v1:claim:k', 600_000));
    clock.tick(1000);
    assert.equal(await claim.isAwaited(), false);
    const left = await redis.inspect((client) => client.pttl('ai-regulations:v1:claim:k'));
    assert.ok(left > 0 && left <= 4000, String(left));
    assert.deepEqual(
      [await theirs.take('k'), await theirs.awaitIfHeld('k'), await claim.isAwaited()],
      [undefined, true, true],
    );
    claim.release();
    clock.uninstall();
    await until(async () => !(await theirs.awaitIfHeld('k')));
  });

  it('reads a value in another format as absent', async () => {
    const spec = newSpec();
    const store = (await closedLater(open())).store(spec);
    const values = { good: '"v"', number: '1', torn: '"v' };
    for (const [key, value] of Object.entries(values))
      await redis.inspect((client) => client.set(`ai-regulations:v1:${spec.name}:o:${key}`, value));
    const read = await Promise.all(Object.keys(values).map((key) => store.get('o', key)));
    assert.deepEqual(read, ['v', undefined, undefined]);
  });

  for (const evicted of ['#order', '#sizes']) {
    it(`keeps to an owner's share after a full Redis evicts ${evicted}`, async () => {
      const spec = newSpec();
      const store = (await closedLater(openPair())).store(spec);
      const put = (keys) => keys.forEach((key) => store.put('o', [[key, 'x'.repeat(100)]]));
      put([...Array(10).keys()].map(String));
      assert.ok(await store.get('o', '9'));
      const key = `ai-regulations:v1:${spec.name}:o:${evicted}`;
      assert.equal(await redis.inspect((client) => client.del(key)), 1);

      put(['a', 'b', 'c', 'd']);
      const values = await Promise.all(['a', 'b', 'c', 'd'].map((name) => store.get('o', name)));
      assert.deepEqual(values.map(Boolean), [false, true, true, true]);
      const counted = await redis.inspect((client) => client.zcard(key.replace(evicted, '#order')));
      assert.equal(counted, 3);
    });
  }

  it('does not take a pause of its own process for a Redis that hangs', async () => {
    const spec = newSpec();
    const changes: boolean[] = [];
    await redis.inspect((client) => client.set(`ai-regulations:v1:${spec.name}:o:k`, '"v"'));
    const store = (await closedLater(open(changes))).store(spec);
    changes.length = 0;

    // From here the event loop runs its timers next, and reads its sockets only after them.
    await setImmediate();
    const reading = store.get('o', 'k');
    for (let hops = 0; hops < 10; hops++) await Promise.resolve();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    assert.deepEqual([await reading, changes], ['v', []]);
  });

  it('carries on from memory while Redis refuses writes, and shares again after', async () => {
    const changes: boolean[] = [];
    const store = (await closedLater(open(changes))).store(newSpec());
    const limit = (bytes) => redis.inspect((client) => client.config('SET', 'maxmemory', bytes));
    later(() => limit(0));
    await limit(1);
    await until(() => !changes.at(-1));
    store.put('o', [['k', 'v']]);
    assert.equal(await store.get('o', 'k'), 'v');
    await limit(0);
    await until(() => changes.at(-1));
  });
});
