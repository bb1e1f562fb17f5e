import assert from 'node:assert/strict';
import { z } from 'zod';
import { createMemoryStorage } from '../../../lib/server/store/memory-storage.ts';
import { createMemoryStore } from '../../../lib/server/store/memory-store.ts';
import { describeStorage } from './storage-suite.ts';

describeStorage('storage in memory', createMemoryStorage);

describe('the memory store', () => {
  const spec = {
    name: 't',
    ttlMs: 60_000,
    maxBytes: 108_000,
    maxBytesPerOwner: 30_000,
    bytesOf: () => 10_000,
    schema: z.string(),
  };

  it('stays within its bytes however many owners there are, and drops the oldest first', async () => {
    const store = createMemoryStore(spec);
    const owners = Array.from({ length: 30 }, (_, i) => `o${i}`);
    for (const owner of owners) store.put(owner, [['k', owner]]);
    const values = await Promise.all(owners.map((owner) => store.get(owner, 'k')));
    assert.deepEqual(values.filter(Boolean), owners.slice(20));
  });

  it('lets one huge put take free space, but not the space of others', async () => {
    const store = createMemoryStore(spec);
    const owners = ['a', 'b', 'c', 'd', 'e'];
    for (const owner of owners) store.put(owner, [['k', owner]]);
    store.put(
      'huge',
      Array.from({ length: 9 }, (_, i) => [`k${i}`, 'v']),
    );
    assert.deepEqual(await Promise.all(owners.map((owner) => store.get(owner, 'k'))), owners);
    assert.deepEqual([await store.get('huge', 'k4'), await store.get('huge', 'k5')], ['v', undefined]);
  });
});
