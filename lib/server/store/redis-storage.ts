import { RateLimiterRedis } from 'rate-limiter-flexible';
import type { Log } from '../telemetry/log.ts';
import { limiterOver } from './limiter.ts';
import { createMemoryStorage } from './memory-storage.ts';
import { createRedisClaims } from './redis-claims.ts';
import { connectRedis, KEY_PREFIX } from './redis-link.ts';
import { createRedisStore } from './redis-store.ts';
import type { Storage } from './store.ts';

/** Redis behind this process's memory, which carries on alone while Redis is away. */
export async function createRedisStorage(
  url: string,
  log: Log,
  onChange: (up: boolean) => void,
): Promise<Storage> {
  const link = await connectRedis(url, log, onChange);
  const memory = createMemoryStorage();
  return {
    store: (spec) => createRedisStore(link, spec, memory.store(spec)),

    limiter(spec) {
      const local = memory.limiter(spec);
      const remote = limiterOver(
        new RateLimiterRedis({
          storeClient: link.client,
          keyPrefix: `${KEY_PREFIX}:${spec.name}`,
          points: spec.points,
          duration: spec.seconds,
        }),
      );
      const takeShared = (key: string) => link.attempt(() => remote.take(key));
      return {
        take: async (key) => (await takeShared(key)) ?? local.take(key),
        takeShared,
        giveBack: async (key) => (await link.attempt(() => remote.giveBack(key))) ?? local.giveBack(key),
      };
    },

    claims: createRedisClaims(link),

    async close() {
      await Promise.all([link.close(), memory.close()]);
    },
  };
}
