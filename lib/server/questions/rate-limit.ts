import type { Settings } from '../config/settings.ts';
import type { Storage } from '../store/store.ts';
import { rateLimited } from './refusals.ts';

/** Counts one new request to the backend, and throws if the caller has made too many. */
export type RateLimit = (callerId: string) => Promise<void>;

export function createRateLimit(
  { RATE_LIMIT_PER_MINUTE: points }: Pick<Settings, 'RATE_LIMIT_PER_MINUTE'>,
  storage: Storage,
): RateLimit {
  const limiter = points > 0 ? storage.limiter({ name: 'questions', points, seconds: 60 }) : undefined;
  return async (callerId) => {
    const seconds = await limiter?.take(callerId);
    if (seconds) throw rateLimited(points, seconds);
  };
}
