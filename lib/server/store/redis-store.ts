import { parseJson } from '../../text/json.ts';
import type { MemoryStore } from './memory-store.ts';
import { KEY_PREFIX, type RedisLink } from './redis-link.ts';
import type { Store, StoreSpec } from './store.ts';

const MAX_SENDING_BYTES = 16 * 1024 * 1024;

// KEYS: the owner's keys by age, their sizes, then the keys to set. ARGV: ttl, share, then the values.
// Sets the values, then drops the owner's oldest until the rest fit the share.
// A full Redis may evict either of the first two keys alone, and the other would then miscount for good.
const PUT = `
local order, sizes, ttl, share = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
if redis.call('EXISTS', order, sizes) == 1 then redis.call('DEL', order, sizes) end
local turn = redis.call('HINCRBY', sizes, 'turn', 1)
local total = 0
for i = 3, #KEYS do
  local size = #ARGV[i]
  total = redis.call('HINCRBY', sizes, 'total', size - (redis.call('HGET', sizes, KEYS[i]) or 0))
  redis.call('HSET', sizes, KEYS[i], size)
  redis.call('ZADD', order, turn, KEYS[i])
  redis.call('SET', KEYS[i], ARGV[i], 'PX', ttl)
end
while total > share do
  local oldest = redis.call('ZRANGEBYSCORE', order, 0, turn - 1, 'LIMIT', 0, 1)[1]
  if not oldest then break end
  total = redis.call('HINCRBY', sizes, 'total', 0 - (redis.call('HGET', sizes, oldest) or 0))
  redis.call('HDEL', sizes, oldest)
  redis.call('ZREM', order, oldest)
  redis.call('DEL', oldest)
end
redis.call('PEXPIRE', order, ttl)
redis.call('PEXPIRE', sizes, ttl)`;

/** Redis behind `local`, which is read first and keeps what Redis gave. */
export function createRedisStore<T>(link: RedisLink, spec: StoreSpec<T>, local: MemoryStore<T>): Store<T> {
  const keyOf = (owner: string, key: string): string => `${KEY_PREFIX}:${spec.name}:${owner}:${key}`;
  /** The bytes of the writes that Redis has not confirmed yet. */
  let sending = 0;

  async function fetchCopy(owner: string, key: string): Promise<T | undefined> {
    const name = keyOf(owner, key);
    const found = await link.attempt(() => Promise.all([link.client.get(name), link.client.pttl(name)]));
    const [json, ttlMs = 0] = found ?? [];
    const value = json ? spec.schema.safeParse(parseJson(json)).data : undefined;
    if (value !== undefined && ttlMs > 0) local.putCopy(owner, key, value, ttlMs);
    return value;
  }

  function send(owner: string, entries: [key: string, value: T][]): Promise<unknown> {
    const keys = ['#order', '#sizes', ...entries.map(([key]) => key)].map((key) => keyOf(owner, key));
    // As bytes, since a string can take twice the room, and takes it from the heap.
    const values = entries.map(([, value]) => Buffer.from(JSON.stringify(value)));
    // EVAL, not EVALSHA: the retry after a NOSCRIPT would let a later GET or QUIT overtake this write.
    return link.client.eval(PUT, keys.length, ...keys, spec.ttlMs, spec.maxBytesPerOwner, ...values);
  }

  return {
    put(owner, entries, onShared) {
      if (entries.length === 0) return;
      local.put(owner, entries);
      const bytes = entries.reduce((sum, [, value]) => sum + spec.bytesOf(value), 0);
      // Each write is copied until Redis has it, so a burst of huge values is shared only in part.
      if (sending > 0 && sending + bytes > MAX_SENDING_BYTES) return;
      sending += bytes;
      void link.attempt(() => send(owner, entries).then(onShared)).finally(() => (sending -= bytes));
    },

    get: async (owner, key) => (await local.get(owner, key)) ?? fetchCopy(owner, key),
  };
}
