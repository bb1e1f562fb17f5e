import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work that something else, such as a stop, should let finish. */
export class InFlight {
  readonly #running = new Set<Promise<unknown>>();

  track<T>(work: Promise<T>): Promise<T> {
    this.#running.add(work);
    return work.finally(() => this.#running.delete(work));
  }

  /** Waits for what is running now, and not for what starts later. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  /** Waits until nothing is running, not even what was queued behind it. */
  async drained(): Promise<void> {
    while (this.#running.size > 0) {
      await this.settled();
      // The end of one piece of work starts the next.
      await nextTurn();
    }
  }
}
