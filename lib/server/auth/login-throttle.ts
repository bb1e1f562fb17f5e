import type { LoginRequest, LoginResult } from '../backend/login.ts';
import { Refusal } from '../http/refusal.ts';
import type { Limiter, Storage } from '../store/store.ts';
import { keyOf } from './identity.ts';

const WINDOW_S = 5 * 60;

export type SendLogin = (request: Required<LoginRequest>) => Promise<LoginResult>;

/** Throttles refused passwords by address, and by user and address. Never by user alone: anyone could lock that user out. */
export function throttleLogins(send: SendLogin, storage: Storage): SendLogin {
  const byAddress = storage.limiter({ name: 'login-address', points: 20, seconds: WINDOW_S });
  const byUser = storage.limiter({ name: 'login-user', points: 5, seconds: WINDOW_S });
  // The backend may take `Wang` and `wang` for one user or for two. So they share a limit, and a success clears only
  // what this counted for its own spelling.
  const bySpelling = storage.limiter({ name: 'login-spelling', points: 5, seconds: WINDOW_S });

  return async (request) => {
    const { address, username } = request;
    const user = keyOf([address, username.normalize('NFKC').toLowerCase()]);
    const spelling = keyOf([address, username]);

    /** Uncounts one try of this spelling, if there is one. So nobody can take back more than they added. */
    async function forgive(): Promise<boolean> {
      if (!(await bySpelling.giveBack(spelling))) return false;
      await Promise.all([byAddress.giveBack(address), byUser.giveBack(user)]);
      return true;
    }

    // Counted first and forgiven later, so that tries made at once cannot all slip under the limit.
    await countAll([
      [byAddress, address],
      [byUser, user],
    ]);
    await bySpelling.take(spelling);
    const result = await send(request).catch(async (error: unknown) => {
      await forgive();
      throw error;
    });
    // Some backends answer a wrong password with 403.
    if (result.kind === 'wrong_password' || result.kind === 'forbidden') return result;
    let forgiven = await forgive();
    while (forgiven && result.kind === 'token') forgiven = await forgive();
    return result;
  };
}

/** Counts a try in every limiter, or in none and throws. */
async function countAll(counts: [Limiter, key: string][]): Promise<void> {
  const wait = Math.max(...(await Promise.all(counts.map(([limiter, key]) => limiter.take(key)))));
  if (wait === 0) return;
  await Promise.all(counts.map(([limiter, key]) => limiter.giveBack(key)));
  throw new Refusal(429, 'too_many_attempts', `Too many failed sign-ins. Try again in ${wait} s.`, {
    retryAfterS: wait,
  });
}
