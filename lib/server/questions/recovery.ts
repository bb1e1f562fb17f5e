import { Outage } from '../backend/failures.ts';
import type { FairQueue } from './fair-queue.ts';
import type { Ending } from './question.ts';

const PAUSE_MS = 1000;

/**
 * A backend that is away fails a question at once, and so would fail the whole queue within seconds. So after an
 * outage the queue gives out one question at a time, with a pause, until one succeeds.
 */
export class Recovery {
  readonly #queue: FairQueue;
  readonly #onBack: () => void;
  #away = false;

  constructor(queue: FairQueue, onBack: () => void) {
    this.#queue = queue;
    this.#onBack = onBack;
  }

  /** Runs one of the queue's jobs, which resolves to nothing if it had no need of the backend. */
  async watch(job: () => Promise<Ending | undefined>): Promise<void> {
    // A question that was sent before the outage says nothing of its end.
    const isTrial = this.#away;
    const ending = await job();
    if (!ending) {
      if (isTrial) this.#queue.allow(1);
    } else if ('error' in ending) {
      if (isTrial || (!this.#away && ending.error instanceof Outage)) this.#pause();
    } else if (isTrial) {
      this.#away = false;
      this.#onBack();
      this.#queue.allow(Infinity);
    }
  }

  #pause(): void {
    this.#away = true;
    // With nobody waiting there is no queue to save, and a lone question should get its error at once.
    if (this.#queue.waiting === 0) return this.#queue.allow(1);
    this.#queue.allow(0);
    setTimeout(() => this.#queue.allow(1), PAUSE_MS).unref();
  }
}
