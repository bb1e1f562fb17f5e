import { setTimeout as sleep } from 'node:timers/promises';
import { SidecarFailure } from './failure.ts';

// Longer than the sidecar's own stop may take, which is 210 s by default.
const RESTART_WAIT_MS = 4 * 60_000;
// As the sidecar's default ANSWER_WAIT_MS, since many clients give up at 60 s.
const CALL_WAIT_MS = 45_000;
const FIRST_PAUSE_MS = 250;
const MAX_PAUSE_MS = 2000;
// A sidecar sends nothing while it works, but only one that is in service holds a request this long.
const HELD_MS = 5000;
// With no sign of an outage for this long, the sidecar may have been back meanwhile.
const FORGET_MS = 60_000;

// At the start of a fault these mean that the PC is off the network. During an outage, a host is restarting.
const SILENCES = ['ETIMEDOUT', 'EHOSTUNREACH', 'ENOTFOUND', 'EAI_AGAIN'];

export interface RestartOptions {
  /** How long the sidecar may be without service, over any number of calls. */
  restartWaitMs?: number;
  /** How long one call may take, once it has met a restart. */
  callWaitMs?: number;
  /** Hears why a call starts to wait. */
  onWait?: (cause: SidecarFailure) => void;
}

/** Knows whether a sidecar is restarting, and makes calls wait for it. */
export class Restarts {
  readonly #restartWaitMs: number;
  readonly #callWaitMs: number;
  readonly #onWait: RestartOptions['onWait'];
  /** Only a sidecar that was up can be restarting. Of any other, the user should hear at once. */
  #wasUp = false;
  #outage: { since: number; lastSeen: number } | undefined;

  constructor({ restartWaitMs = RESTART_WAIT_MS, callWaitMs = CALL_WAIT_MS, onWait }: RestartOptions = {}) {
    this.#restartWaitMs = restartWaitMs;
    this.#callWaitMs = callWaitMs;
    this.#onWait = onWait;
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
    const endsAt = Date.now() + this.#callWaitMs;
    const first = await this.#try(() => attempt(signal), signal);
    if (!(first instanceof SidecarFailure)) return first;
    this.#onWait?.(first);

    const closer = new AbortController();
    const close = () => closer.abort();
    signal?.addEventListener('abort', close);
    try {
      // A race, since an attempt may be waiting for a sign-in, which other calls share and no signal ends.
      return await Promise.race([
        this.#repeat(attempt, closer.signal),
        sleep(Math.max(0, endsAt - Date.now()), undefined, { signal: closer.signal }).then(stillRestarting),
      ]);
    } finally {
      signal?.removeEventListener('abort', close);
      close();
    }
  }

  async #repeat<T>(attempt: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      // Spread out, so that a whole office does not come back in the same instant.
      await sleep(pause * (1 + Math.random()), undefined, { signal });
      const result = await this.#try(() => attempt(signal), signal);
      if (!(result instanceof SidecarFailure)) return result;
    }
  }

  /** Resolves to a failure that is worth waiting out, and throws any other. */
  async #try<T>(attempt: () => Promise<T>, signal?: AbortSignal): Promise<T | SidecarFailure> {
    const sentAt = Date.now();
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof SidecarFailure)) throw error;
      // A request that we closed ourselves also ends as a timeout.
      const unheard = !signal?.aborted && [...SILENCES, 'http_504'].includes(error.code);
      if (this.#wasUp && !unheard && Date.now() - sentAt >= HELD_MS) this.served();
      if (signal?.aborted) throw error;
      this.#admit(error);
      return error;
    }
  }

  /** Counts the failure into an outage. Throws if it is no sign of a restart, or the allowance is used up. */
  #admit(failure: SidecarFailure): void {
    const now = Date.now();
    if (this.#outage && now - this.#outage.lastSeen > FORGET_MS) this.#outage = undefined;
    const restarting = failure.passing || (this.#outage !== undefined && SILENCES.includes(failure.code));
    this.#wasUp ||= failure.code === 'stopping';
    if (!restarting || !this.#wasUp) throw failure;

    this.#outage = { since: this.#outage?.since ?? now, lastSeen: now };
    if (now - this.#outage.since < this.#restartWaitMs) return;
    this.#wasUp = false;
    throw new SidecarFailure(failure.code, `The regulations service has not come back. ${failure.message}`);
  }
}

function stillRestarting(): never {
  throw new SidecarFailure('restarting', 'The regulations service is restarting. Try again in a moment.');
}
