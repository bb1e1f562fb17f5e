import { LRUCache } from 'lru-cache';
import type { Store, StoreSpec } from './store.ts';

// The key, the cache's slots, the timer and the share's entry.
const ENTRY_OVERHEAD_BYTES = 700;

/** A value is freed when it expires. By the wall clock, as in Redis: the monotonic one stops while a machine sleeps. */
export const EXPIRY = { ttlAutopurge: true, ttlResolution: 0, perf: { now: () => Date.now() } };

interface Share {
  owner: string;
  bytes: number;
  /** Oldest first. */
  keys: Set<string>;
}

interface Entry<T> {
  value: T;
  bytes: number;
  share: Share;
}

export interface MemoryStore<T> extends Store<T> {
  /** Keeps a copy of a value from elsewhere, for the time that the original has left. */
  putCopy(owner: string, key: string, value: T, ttlMs: number): void;
  clear(): void;
}

export function createMemoryStore<T>(spec: StoreSpec<T>): MemoryStore<T> {
  const shares = new Map<string, Share>();
  const cache = new LRUCache<string, Entry<T>>({
    ...EXPIRY,
    ttl: spec.ttlMs,
    maxSize: spec.maxBytes,
    sizeCalculation: (entry) => entry.bytes,
    onInsert({ share, bytes }, key) {
      share.bytes += bytes;
      share.keys.add(key);
      shares.set(share.owner, share);
    },
    dispose({ share, bytes }, key) {
      share.bytes -= bytes;
      share.keys.delete(key);
      if (share.keys.size === 0) shares.delete(share.owner);
    },
  });

  function makeRoom(share: Share, bytes: number): void {
    for (const oldest of share.keys) {
      if (share.bytes + bytes <= spec.maxBytesPerOwner) return;
      cache.delete(oldest);
    }
  }

  function put(owner: string, entries: [key: string, value: T][], ttlMs: number): void {
    const share = shares.get(owner) ?? { owner, bytes: 0, keys: new Set() };
    const added = new Map<string, Entry<T>>();
    let total = 0;
    for (const [key, value] of entries) {
      const bytes = spec.bytesOf(value) + ENTRY_OVERHEAD_BYTES;
      added.set(`${owner} ${key}`, { value, bytes, share });
      total += bytes;
    }
    for (const key of added.keys()) cache.delete(key);
    makeRoom(share, total);
    // Past the share, only free space is used, so that one huge reply cannot push the others out.
    let room = Math.max(spec.maxBytesPerOwner, spec.maxBytes - cache.calculatedSize);
    for (const [key, entry] of added) {
      if (entry.bytes > room) continue;
      room -= entry.bytes;
      cache.set(key, entry, { ttl: ttlMs });
    }
  }

  return {
    put: (owner, entries) => put(owner, entries, spec.ttlMs),
    putCopy: (owner, key, value, ttlMs) => put(owner, [[key, value]], ttlMs),

    // Reading does not renew a value, so the cache's order stays close to the order of expiry.
    get: (owner, key) => Promise.resolve(cache.peek(`${owner} ${key}`)?.value),
    clear: () => cache.clear(),
  };
}
