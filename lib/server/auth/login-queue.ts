import type { LoginRequest, LoginResult } from '../backend/login.ts';
import { Refusal } from '../http/refusal.ts';
import { FairQueue } from '../questions/fair-queue.ts';
import { keyOf } from './identity.ts';
import type { SendLogin } from './login-throttle.ts';

// Past this, a repeat takes a place of its own, so that the queue's limits bound those who wait.
const MAX_CLICKS = 3;

/** The connection that waits for a sign-in. */
interface Waiter {
  writable: boolean;
}

/** Sends sign-ins two at a time. A double click is sent once, and a sign-in that nobody waits for is not sent. */
export function queueLogins(send: SendLogin) {
  // Checking a password is costly by design, and takes a thread from the backend's answers.
  const queue = new FairQueue({ concurrency: 2, queue: 200, queuePerOwner: 100 });
  const open = new Map<string, { waiters: Waiter[]; result: Promise<LoginResult> }>();

  async function sendIfAwaited(request: Required<LoginRequest>, waiters: Waiter[]): Promise<LoginResult> {
    if (waiters.some(({ writable }) => writable)) return send(request);
    throw new Refusal(400, 'hung_up', 'The client left before its turn.');
  }

  return async (request: Required<LoginRequest>, waiter: Waiter): Promise<LoginResult> => {
    const { address, username, password } = request;
    const key = keyOf([address, username, password]);
    const twin = open.get(key);
    if (twin && twin.waiters.length < MAX_CLICKS) {
      twin.waiters.push(waiter);
      return twin.result;
    }
    if (queue.full(address))
      throw new Refusal(503, 'busy', 'Too many sign-ins are waiting. Try again in a moment.');

    const waiters = [waiter];
    const result = new Promise<LoginResult>((resolve, reject) =>
      queue.add(address, () => sendIfAwaited(request, waiters).then(resolve, reject)),
    );
    open.set(key, { waiters, result });
    return result.finally(() => open.delete(key));
  };
}
