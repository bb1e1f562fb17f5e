import type { RateLimiterAbstract, RateLimiterRes } from 'rate-limiter-flexible';
import type { Limiter } from './store.ts';

/** Our Limiter over one of the library's. It rejects only if that one's store fails. */
export function limiterOver(counter: RateLimiterAbstract): Limiter {
  return {
    take: (key) =>
      counter.consume(key).then(
        () => 0,
        (refusal: RateLimiterRes | Error) => {
          if (refusal instanceof Error) throw refusal;
          return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
        },
      ),
    takeShared: () => Promise.resolve(undefined),
    async giveBack(key) {
      // Below zero, the window ended in between, and the next one must not start in credit.
      const counted = (await counter.reward(key)).consumedPoints >= 0;
      if (!counted) await counter.delete(key);
      return counted;
    },
  };
}
