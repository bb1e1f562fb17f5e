import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { until } from '../../support/wire.ts';

const big = (mark) => String(mark).padEnd(10_000, '.');

/** What every storage promises. `openStorage` gives a new one for each test. */
export function describeStorage(name, openStorage) {
  describe(name, () => {
    let storage;
    beforeEach(async () => void (storage = await openStorage()));
    afterEach(() => storage.close());

    const storeOf = (changes = {}) =>
      storage.store({
        name: randomUUID(),
        ttlMs: 60_000,
        maxBytes: 200_000,
        maxBytesPerOwner: 35_000,
        bytesOf: (text) => text.length,
        schema: z.string(),
        ...changes,
      });
    const limiterOf = (changes = {}) =>
      storage.limiter({ name: randomUUID(), points: 2, seconds: 60, ...changes });
    const held = async (store, owner, keys) => {
      const values = await Promise.all(keys.map((key) => store.get(owner, key)));
      return keys.filter((_, i) => values[i] !== undefined);
    };

    it('gives a value back whole, again and again, to its owner only', async () => {
      const store = storeOf();
      store.put('a', [['k', '条文𠮷\r\n"']]);
      assert.equal(await store.get('a', 'k'), '条文𠮷\r\n"');
      assert.equal(await store.get('a', 'k'), '条文𠮷\r\n"');
      assert.equal(await store.get('b', 'k'), undefined);
      assert.equal(await storeOf().get('a', 'k'), undefined);
    });

    it('forgets a value when its time is up', async () => {
      const store = storeOf({ ttlMs: 400 });
      store.put('a', [['k', 'v']]);
      assert.equal(await store.get('a', 'k'), 'v');
      await until(async () => (await store.get('a', 'k')) === undefined);
    });

    it("drops a flooding owner's oldest values, and nobody else's", async () => {
      const store = storeOf();
      store.put('quiet', [['k', 'mine']]);
      const keys = Array.from({ length: 50 }, (_, i) => `k${i}`);
      for (const key of keys) store.put('flood', [[key, big(key)]]);
      assert.deepEqual(await held(store, 'flood', keys), ['k47', 'k48', 'k49']);
      assert.equal(await store.get('quiet', 'k'), 'mine');
    });

    it('counts a value that is put again once, and as new', async () => {
      const store = storeOf();
      for (const key of ['a', 'b', 'a', 'a', 'c', 'd']) store.put('o', [[key, big(key)]]);
      assert.deepEqual(await held(store, 'o', ['a', 'b', 'c', 'd']), ['a', 'c', 'd']);
    });

    it('keeps all of one put, even past the share', async () => {
      const store = storeOf();
      const keys = ['a', 'b', 'c', 'd', 'e'];
      store.put('o', [['old', 'v']]);
      store.put(
        'o',
        keys.map((key) => [key, big(key)]),
      );
      assert.deepEqual(await held(store, 'o', ['old', ...keys]), keys);
    });

    it('limits each key apart, and says how long to wait', async () => {
      const limiter = limiterOf();
      assert.deepEqual(
        [await limiter.take('a'), await limiter.take('a'), await limiter.take('b')],
        [0, 0, 0],
      );
      const seconds = await limiter.take('a');
      assert.ok(seconds >= 1 && seconds <= 60, String(seconds));
    });

    it('uncounts what is given back, but gives no credit', async () => {
      const limiter = limiterOf({ points: 1 });
      await limiter.giveBack('a');
      assert.equal(await limiter.take('a'), 0);
      await limiter.giveBack('a');
      assert.equal(await limiter.take('a'), 0);
      assert.notEqual(await limiter.take('a'), 0);
    });

    it('allows a key again in the next window', async () => {
      const limiter = limiterOf({ points: 1, seconds: 1 });
      await limiter.take('a');
      assert.notEqual(await limiter.take('a'), 0);
      await until(async () => (await limiter.take('a')) === 0);
    });
  });
}
