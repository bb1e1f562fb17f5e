import { RateLimiterMemory } from 'rate-limiter-flexible';
import { limiterOver } from './limiter.ts';
import { createMemoryStore, type MemoryStore } from './memory-store.ts';
import type { Claims, Storage, StoreSpec } from './store.ts';

interface MemoryStorage extends Storage {
  store<T>(spec: StoreSpec<T>): MemoryStore<T>;
}

/** With no other replica to tell, every claim is granted. */
const claims: Claims = {
  take: () => Promise.resolve({ isAwaited: () => Promise.resolve(false), release: () => undefined }),
  awaitIfHeld: () => Promise.resolve(false),
};

export function createMemoryStorage(): MemoryStorage {
  const stores: { clear(): void }[] = [];
  return {
    store(spec) {
      const store = createMemoryStore(spec);
      stores.push(store);
      return store;
    },
    limiter: ({ points, seconds }) => limiterOver(new RateLimiterMemory({ points, duration: seconds })),
    claims,
    close() {
      for (const store of stores) store.clear();
      return Promise.resolve();
    },
  };
}
