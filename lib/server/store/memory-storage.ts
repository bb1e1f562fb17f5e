import { RateLimiterMemory } from 'rate-limiter-flexible';
import { limiterOver } from './limiter.ts';
import { createMemoryStore } from './memory-store.ts';
import type { Storage } from './store.ts';

const SWEEP_EVERY_MS = 30_000;

export function createMemoryStorage(): Storage {
  const sweepers: NodeJS.Timeout[] = [];
  return {
    store(spec) {
      const store = createMemoryStore(spec);
      sweepers.push(setInterval(() => store.sweep(), SWEEP_EVERY_MS).unref());
      return store;
    },
    limiter: ({ points, seconds }) => limiterOver(new RateLimiterMemory({ points, duration: seconds })),
    shared: false,
    close() {
      sweepers.forEach(clearInterval);
      return Promise.resolve();
    },
  };
}
