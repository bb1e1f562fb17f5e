import { randomUUID } from 'node:crypto';
import { createMemoryStorage } from '../../store/memory-storage.ts';
import type { Storage } from '../../store/store.ts';

/** What tells one code from every other, and where and when it began. */
export interface Stamp {
  jti: string;
  process?: string;
  issuedAt: number;
}

export type UseFault = 'used' | 'before_start' | 'redis_away';

interface SingleUse {
  stamp(): Stamp;
  /** Marks a code as used. If that cannot be shown to be its first use, it says why. */
  use(stamp: Stamp): Promise<UseFault | undefined>;
}

export function createSingleUse(storage: Storage, hasRedis: boolean, rememberS: number): SingleUse {
  const spec = { name: 'oauth-code', points: 1, seconds: rememberS };
  const everywhere = storage.limiter(spec);
  // Beside Redis, so that a use is known here whether Redis was away then or is now.
  const here = createMemoryStorage().limiter(spec);
  const [thisProcess, startedAt] = [randomUUID(), Date.now()];

  return {
    stamp: () => ({ jti: randomUUID(), process: thisProcess, issuedAt: Date.now() }),

    async use({ jti, process, issuedAt }) {
      const usedAnywhere = await everywhere.takeShared(jti);
      if (usedAnywhere === undefined && process !== thisProcess) {
        if (hasRedis) return 'redis_away';
        if (issuedAt <= startedAt) return 'before_start';
      }
      return (await here.take(jti)) || usedAnywhere ? 'used' : undefined;
    },
  };
}
