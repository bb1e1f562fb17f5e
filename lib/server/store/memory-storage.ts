import { RateLimiterMemory } from 'rate-limiter-flexible';
import { limiterOver } from './limiter.ts';
import { createMemoryStore, type MemoryStore } from './memory-store.ts';
import type { Storage, StoreSpec } from './store.ts';

const SWEEP_EVERY_MS = 30_000;

interface MemoryStorage extends Storage {
  store<T>(spec: StoreSpec<T>): MemoryStore<T>;
}

export function createMemoryStorage(): MemoryStorage {
  const sweepers: NodeJS.Timeout[] = [];
  return {
    store(spec) {
      const store = createMemoryStore(spec);
      sweepers.push(setInterval(() => store.sweep(), SWEEP_EVERY_MS).unref());
      return store;
    },
    limiter: ({ points, seconds }) => limiterOver(new RateLimiterMemory({ points, duration: seconds })),
    close() {
      sweepers.forEach(clearInterval);
      return Promise.resolve();
    },
  };
}
