import type { Audit, AuditEvent } from './audit.ts';

const WINDOW_MS = 60_000;
const LINES_PER_WINDOW = 10;
const MAX_ADDRESSES = 1000;

/** Audits refusals of people who proved no identity. Past a few a minute they are only counted, to spare the disk. */
export class StrangerAudit {
  readonly #audit: Audit;
  readonly #windows = new Map<string, { first: AuditEvent; seen: number; timer: NodeJS.Timeout }>();

  constructor(audit: Audit) {
    this.#audit = audit;
  }

  record(event: AuditEvent & { address: string }): void {
    const keyOf = (address: string): string => `${event.event} ${event.outcome} ${address}`;
    // An IPv6 network has more addresses than we have memory.
    const crowded = this.#windows.size >= MAX_ADDRESSES && !this.#windows.has(keyOf(event.address));
    const address = crowded ? 'other' : event.address;
    const key = keyOf(address);
    const window = this.#windows.get(key) ?? {
      first: { event: event.event, outcome: event.outcome, address },
      seen: 0,
      timer: setTimeout(() => this.#close(key), WINDOW_MS).unref(),
    };
    this.#windows.set(key, window);
    if (++window.seen <= LINES_PER_WINDOW) this.#audit.record(event);
  }

  /** Writes the counts that are still open. */
  flush(): void {
    for (const key of this.#windows.keys()) this.#close(key);
  }

  #close(key: string): void {
    const window = this.#windows.get(key);
    if (!window) return;
    clearTimeout(window.timer);
    this.#windows.delete(key);
    if (window.seen > LINES_PER_WINDOW)
      this.#audit.record({ ...window.first, count: window.seen - LINES_PER_WINDOW });
  }
}
