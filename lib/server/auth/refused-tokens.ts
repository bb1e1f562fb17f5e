import { z } from 'zod';
import type { Storage } from '../store/store.ts';
import { keyOf } from './identity.ts';

// Not until the token expires, since a backend can be wrong.
const REMEMBER_MS = 5 * 60_000;

/** The valid tokens that the backend has answered with 401, such as those of a disabled account. */
export interface RefusedTokens {
  add: (token: string) => void;
  has: (token: string) => Promise<boolean>;
}

export function createRefusedTokens(storage: Storage): RefusedTokens {
  const store = storage.store({
    name: 'refused-token',
    ttlMs: REMEMBER_MS,
    maxBytes: 4 * 1024 * 1024,
    maxBytesPerOwner: 1024,
    bytesOf: () => 0,
    schema: z.literal(true),
  });
  // Without the signature, of which some algorithms allow more than one spelling.
  const ownerOf = (token: string): string => keyOf(token.split('.', 2));

  return {
    add: (token) => store.put(ownerOf(token), [['401', true]]),
    has: async (token) => (await store.get(ownerOf(token), '401')) === true,
  };
}
