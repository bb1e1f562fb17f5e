import { setTimeout as sleep } from 'node:timers/promises';
import { SidecarFailure } from './failure.ts';

const TIMING = {
  /** How long the sidecar may be without service. Its own stop takes up to 210 s by default. */
  outageMs: 4 * 60_000,
  /** How long a call may take once it has met a restart. Many clients give up at 60 s. */
  callMs: 45_000,
  /** The longest pause between two tries. */
  pauseMs: 2000,
};

// At the start of a fault these mean that the PC is off the network. During an outage, a host is restarting.
const SILENCES = ['ETIMEDOUT', 'EHOSTUNREACH', 'ENOTFOUND', 'EAI_AGAIN'];

export interface RestartOptions extends Partial<typeof TIMING> {
  /** Hears why a call starts to wait. */
  onWait?: (cause: SidecarFailure) => void;
}

/** Back-off with two deadlines: one for a call, and one for an outage, which spans calls. */
export class Restarts {
  readonly #options: RestartOptions & typeof TIMING;
  /** Only a sidecar that was up can be restarting. Of any other, the user should hear at once. */
  #wasUp = false;
  #outage: { since: number; lastSeen: number } | undefined;

  constructor(options?: RestartOptions) {
    this.#options = { ...TIMING, ...options };
  }

  /** The sidecar is in service, so its next stop gets the whole allowance. */
  served(): void {
    this.#wasUp = true;
    this.#outage = undefined;
  }

  /**
   * Repeats `attempt` while the sidecar restarts. If the call's time ends first, it throws the failure
   * `restarting`, and the call may be made again. A call that meets no restart has no time limit.
   */
  async outlast<T>(attempt: (signal?: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const endsAt = Date.now() + this.#options.callMs;
    try {
      return await attempt(signal);
    } catch (error) {
      this.#admit(error, signal);
      this.#options.onWait?.(error);
    }

    const closer = new AbortController();
    const either = signal ? AbortSignal.any([signal, closer.signal]) : closer.signal;
    // A race, since an attempt may be waiting for a sign-in, which other calls share and no signal ends.
    return Promise.race([
      this.#repeat(attempt, either),
      sleep(Math.max(0, endsAt - Date.now()), undefined, { signal: either }).then(stillRestarting),
    ]).finally(() => closer.abort());
  }

  async #repeat<T>(attempt: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    const { pauseMs } = this.#options;
    for (let pause = pauseMs / 8; ; pause = Math.min(2 * pause, pauseMs)) {
      // Spread out, so that a whole office does not come back in the same instant.
      await sleep(pause * (1 + Math.random()), undefined, { signal });
      try {
        return await attempt(signal);
      } catch (error) {
        this.#admit(error, signal);
      }
    }
  }

  /** Counts a failure into the outage. Throws if it is no sign of a restart, or the outage's time is over. */
  #admit(error: unknown, signal?: AbortSignal): asserts error is SidecarFailure {
    if (!(error instanceof SidecarFailure) || signal?.aborted) throw error;
    const now = Date.now();
    // While no call was failing, the sidecar may have been back.
    if (this.#outage && now - this.#outage.lastSeen > this.#options.callMs) this.#outage = undefined;
    this.#wasUp ||= error.code === 'stopping';
    if (!this.#wasUp || !(error.passing || (this.#outage && SILENCES.includes(error.code)))) throw error;

    this.#outage = { since: this.#outage?.since ?? now, lastSeen: now };
    if (now - this.#outage.since < this.#options.outageMs) return;
    this.#wasUp = false;
    throw new SidecarFailure(error.code, `The regulations service has not come back. ${error.message}`);
  }
}

function stillRestarting(): never {
  throw new SidecarFailure('restarting', 'The regulations service is restarting. Try again in a moment.');
}
