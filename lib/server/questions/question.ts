import type { Reply } from '../../evidence/reply.ts';
import { hungUp } from './refusals.ts';

const PROGRESS_EVERY_MS = 2000;

export type Stage = 'queued' | 'answering';

export type Ending = { reply: Reply } | { error: unknown };

/** One call's side of a wait. */
export interface Wait {
  /** 0 waits to the end. */
  ms: number;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  onProgress?: (stage: Stage) => void;
}

/** One question of one caller, and the calls that wait for it. It outlives any of them. */
export class Question {
  readonly askedAt = Date.now();
  stage: Stage = 'queued';
  /** A call returned `pending`, so its model was told to come back. */
  wentPending = false;
  lostCaller = false;
  readonly #waiters = new Set<(ending: Ending) => void>();
  readonly #onDeserted: () => void;

  /** `onDeserted` hears each time that the last waiting call leaves before the end. */
  constructor(onDeserted: () => void) {
    this.#onDeserted = onDeserted;
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  /** Resolves to the reply, or to the stage reached when the call's time is up. */
  wait({ ms, signal, onProgress }: Wait): Promise<Reply | Stage> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        clearInterval(ticker);
        signal.removeEventListener('abort', onHangUp);
        this.#waiters.delete(onEnd);
      };
      const leaveEarly = (): void => {
        leave();
        if (this.#waiters.size === 0) this.#onDeserted();
      };
      const onEnd = (ending: Ending): void => {
        leave();
        if ('reply' in ending) resolve(ending.reply);
        else reject(ending.error);
      };
      const onHangUp = (): void => {
        this.lostCaller = true;
        leaveEarly();
        reject(hungUp());
      };
      const onTimeUp = (): void => {
        this.wentPending = true;
        leaveEarly();
        resolve(this.stage);
      };

      const timer = ms > 0 ? setTimeout(onTimeUp, ms) : undefined;
      const ticker = onProgress && setInterval(() => onProgress(this.stage), PROGRESS_EVERY_MS);
      signal.addEventListener('abort', onHangUp);
      this.#waiters.add(onEnd);
    });
  }

  end(ending: Ending): void {
    for (const onEnd of this.#waiters) onEnd(ending);
  }
}
