import { randomUUID } from 'node:crypto';
import { KEY_PREFIX, type RedisLink } from './redis-link.ts';
import type { Claims } from './store.ts';

/** How long a claim outlives its replica. */
const CLAIM_MS = 4000;
const RENEW_EVERY_MS = 1000;

// A claim is a hash. `holder` is the random id in ARGV[1], and `awaited` is set by whoever waits.
const TAKE = `
if (redis.call('HGET', KEYS[1], 'holder') or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'holder', ARGV[1])
return redis.call('PEXPIRE', KEYS[1], ${CLAIM_MS})`;
const RELEASE = `if redis.call('HGET', KEYS[1], 'holder') == ARGV[1] then redis.call('DEL', KEYS[1]) end`;
const AWAIT = `
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], 'awaited', 1)
return 1`;

/** While Redis is away, every claim is granted: a question may then run twice, but none is held up. */
export function createRedisClaims(link: RedisLink): Claims {
  const nameOf = (key: string): string => `${KEY_PREFIX}:claim:${key}`;
  const run = (script: string, key: string, holder = '') =>
    link.attempt(() => link.client.eval(script, 1, nameOf(key), holder));

  return {
    async take(key) {
      const holder = randomUUID();
      if ((await run(TAKE, key, holder)) === 0) return undefined;
      const renewal = setInterval(() => void run(TAKE, key, holder), RENEW_EVERY_MS).unref();
      return {
        isAwaited: async () => (await link.attempt(() => link.client.hexists(nameOf(key), 'awaited'))) === 1,
        release() {
          clearInterval(renewal);
          void run(RELEASE, key, holder);
        },
      };
    },
    awaitIfHeld: async (key) => (await run(AWAIT, key)) === 1,
  };
}
