import type { Call } from '../call.ts';
import { FairQueue } from './fair-queue.ts';
import type { RateLimit } from './rate-limit.ts';
import { hungUp, queueFull, stopping } from './refusals.ts';

/** Requests that run no LLM. They have slots of their own, and are too quick to be joined or kept. */
export class LookUps {
  readonly #queue = new FairQueue({ concurrency: 4, queue: 100, queuePerOwner: 10 });
  readonly #rateLimit: RateLimit;
  #stopping = false;

  constructor(rateLimit: RateLimit) {
    this.#rateLimit = rateLimit;
  }

  async run<T>({ caller, signal }: Call, send: (token: string | undefined) => Promise<T>): Promise<T> {
    if (this.#stopping) throw stopping();
    await this.#rateLimit(caller.id);
    const limit = this.#queue.full(caller.id);
    if (limit) throw queueFull(limit);
    return new Promise((resolve, reject) => {
      this.#queue.add(caller.id, async () => {
        if (signal.aborted) reject(hungUp());
        else await send(caller.credential?.token).then(resolve, reject);
      });
    });
  }

  /** Refuses new ones. */
  stop(): void {
    this.#stopping = true;
  }
}
