import { hash } from 'node:crypto';
import type { Reply } from '../../evidence/index.ts';
import type { Query } from '../backend/ask.ts';
import type { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import type { Caller } from '../caller.ts';
import type { Answer } from './answer.ts';
import { hungUp, queuedTooLong } from './refusals.ts';
import { plainSpelling } from './spelling.ts';

export const MAX_QUEUED_MS = 5 * 60_000;
const PLACE_KEPT_MS = 2 * 60_000;
const PROGRESS_EVERY_MS = 2000;
const SLOW_MS = 5000;

/** What a caller is told of a question that has not ended. */
export type Stage = 'queued' | 'answering';

/** A new question may end at once, with a kept answer or a refusal. `elsewhere` is running on another replica. */
type State = 'new' | Stage | 'elsewhere' | 'ended';

export type Ending = { answer: Answer } | { error: unknown };

/** Sends the question to the backend, with the token that is newest by then. */
export type Send = (token: string | undefined) => Promise<Reply>;

/** Equal for the calls that ask one question. It is a key in Redis, so every release must make the same. */
export function keyOf(grant: string, { query, topK }: Query): string {
  return hash('sha256', `${grant} ${topK} ${plainSpelling(query)}`, 'base64url');
}

/** What a question needs of its scheduler. */
interface Handlers {
  send(): Promise<void>;
  /** The question waited too long to be sent, or nobody wants it any more. */
  withdraw(reason: CallError): void;
}

/** One question of one caller, and the calls that wait for it. It outlives any of them. */
export class Question {
  readonly key: string;
  readonly callerId: string;
  readonly grant: string;
  readonly #handlers: Handlers;
  readonly #askedAt = Date.now();
  readonly #waiters = new Set<(ending: Ending) => void>();
  #state: State = 'new';
  /** A call returned `pending`, so its model was told to come back. */
  #wentPending = false;
  /** A call hung up, or waits at another replica. */
  #hasAbsentCaller = false;
  #queueTimer: NodeJS.Timeout | undefined;
  #placeTimer: NodeJS.Timeout | undefined;

  constructor(key: string, { id, grant }: Caller, handlers: Handlers) {
    this.key = key;
    this.callerId = id;
    this.grant = grant;
    this.#handlers = handlers;
  }

  get state(): State {
    return this.#state;
  }

  get ended(): boolean {
    return this.#state === 'ended';
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  /** A client that gives up may leave its socket open, so a slow answer may be missed with no sign of it. */
  get mayBeMissed(): boolean {
    return this.#wentPending || this.#hasAbsentCaller || Date.now() - this.#askedAt > SLOW_MS;
  }

  get #stage(): Stage {
    return this.#state === 'answering' || this.#state === 'elsewhere' ? 'answering' : 'queued';
  }

  markQueued(): void {
    this.#state = 'queued';
    this.#queueTimer = setTimeout(() => this.#handlers.withdraw(queuedTooLong()), MAX_QUEUED_MS);
  }

  markElsewhere(): void {
    this.#state = 'elsewhere';
    this.#withdrawIfDeserted();
  }

  markAwaitedElsewhere(): void {
    this.#hasAbsentCaller = true;
  }

  /** The queue's job. */
  readonly send = (): Promise<void> => {
    this.#state = 'answering';
    this.#clearTimers();
    return this.#handlers.send();
  };

  end(ending: Ending): void {
    this.#state = 'ended';
    this.#clearTimers();
    for (const onEnd of this.#waiters) onEnd(ending);
  }

  /** Resolves to the answer, or to the stage reached after `ms`. With 0, it waits to the end. */
  wait({ signal, onProgress }: Call, ms: number): Promise<Answer | Stage> {
    clearTimeout(this.#placeTimer);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        clearInterval(ticker);
        signal.removeEventListener('abort', onHangUp);
        this.#waiters.delete(onEnd);
      };
      const onEnd = (ending: Ending): void => {
        leave();
        if ('answer' in ending) resolve(ending.answer);
        else reject(ending.error);
      };
      const onHangUp = (): void => {
        this.#hasAbsentCaller = true;
        leave();
        this.#withdrawIfDeserted();
        reject(hungUp());
      };
      const onTimeUp = (): void => {
        this.#wentPending = true;
        leave();
        resolve(this.#stage);
        this.#withdrawIfDeserted();
      };

      const timer = ms > 0 ? setTimeout(onTimeUp, ms) : undefined;
      const ticker = onProgress && setInterval(() => onProgress(this.#stage), PROGRESS_EVERY_MS);
      signal.addEventListener('abort', onHangUp);
      this.#waiters.add(onEnd);
    });
  }

  #withdrawIfDeserted(): void {
    if (this.#waiters.size > 0 || this.#state === 'answering') return;
    const withdraw = (): void => this.#handlers.withdraw(hungUp());
    // Only a place in the queue is worth keeping: the other replica keeps its answer anyway.
    if (this.#wentPending && this.#state !== 'elsewhere')
      this.#placeTimer = setTimeout(withdraw, PLACE_KEPT_MS);
    else withdraw();
  }

  #clearTimers(): void {
    clearTimeout(this.#queueTimer);
    clearTimeout(this.#placeTimer);
  }
}
