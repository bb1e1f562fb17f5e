import type { LoginResult } from '../backend/login.ts';
import { FairQueue } from '../questions/fair-queue.ts';
import type { Storage } from '../store/store.ts';
import { Refusal } from '../http/refusal.ts';
import { keyOf } from './identity.ts';

const WINDOW_S = 5 * 60;

export interface LoginRequest {
  username: string;
  password: string;
  requestId: string;
}

export type SendLogin = (request: LoginRequest) => Promise<LoginResult>;

/**
 * Sends sign-ins two at a time, and throttles failures by address, and by user and address. Never by user
 * alone: anyone could lock that user out.
 */
export function throttleLogins(send: SendLogin, storage: Storage) {
  const byAddress = storage.limiter({ name: 'login-address', points: 20, seconds: WINDOW_S });
  const byUser = storage.limiter({ name: 'login-user', points: 5, seconds: WINDOW_S });
  // Checking a password is costly by design, and takes a thread from the backend's answers.
  const queue = new FairQueue({ concurrency: 2, queue: 100, queuePerOwner: 50 });

  // Counted first and forgiven later, so that tries made at once cannot all slip under the limit.
  async function attempt(address: string, request: LoginRequest): Promise<LoginResult> {
    const pair = keyOf([address, request.username.trim().normalize('NFKC').toLowerCase()]);
    const addressWait = await byAddress.take(address);
    const wait = addressWait || (await byUser.take(pair));
    let result: LoginResult | undefined;
    try {
      if (wait)
        throw new Refusal(
          429,
          'too_many_attempts',
          `Too many failed sign-ins. Try again in ${wait} s.`,
          wait,
        );
      return (result = await send(request));
    } finally {
      if (result?.kind !== 'wrong_password') {
        await Promise.all([byAddress.giveBack(address), addressWait ? undefined : byUser.giveBack(pair)]);
      }
    }
  }

  // A try is counted only in its turn, or a crowd with right passwords would look like failures.
  return (address: string, request: LoginRequest): Promise<LoginResult> =>
    new Promise((resolve, reject) => {
      if (queue.full(address))
        throw new Refusal(503, 'busy', 'Too many sign-ins are waiting. Try again in a moment.');
      queue.add(address, () => attempt(address, request).then(resolve, reject));
    });
}
