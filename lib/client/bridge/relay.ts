import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '../../errors.ts';
import { isFailure, SidecarFailure } from '../link/failure.ts';
import { isRequest, isResponse, stringAt, valueAt, type Message, type Request } from '../link/json-rpc.ts';
import type { Link } from '../link/link.ts';
import { failureResponse, pendingResponse, type Snapshot } from './offline.ts';
import { StandIn } from './stand-in.ts';

// Off the VPN, packets often vanish without a refusal, and a client that waits long calls the server broken.
const HANDSHAKE_WAIT_MS = 3000;

type Notify = (message: Message) => void;

/** Passes a client's messages to the sidecar, and sees that each request gets one response unless it is cancelled. */
export class Relay {
  readonly #link: Link;
  readonly #snapshot: Snapshot;
  readonly #standIn: StandIn;
  readonly #log: (line: string) => void;
  readonly #handshakeWaitMs: number;
  readonly #open = new Set<{ message: Message; closer: AbortController }>();
  #silentUntil = 0;

  constructor(
    link: Link,
    options: { snapshot: Snapshot; log(this: void, line: string): void; handshakeWaitMs?: number },
  ) {
    this.#link = link;
    this.#snapshot = options.snapshot;
    this.#standIn = new StandIn(options.snapshot);
    this.#log = options.log;
    this.#handshakeWaitMs = options.handshakeWaitMs ?? HANDSHAKE_WAIT_MS;
  }

  /** Never rejects. */
  async pass(message: Message, notify: Notify): Promise<Message | undefined> {
    if (message.method === 'notifications/cancelled')
      return this.#cancel(valueAt(message, 'params', 'requestId'));

    const entry = { message, closer: new AbortController() };
    const { signal } = entry.closer;
    this.#open.add(entry);
    try {
      const response = await this.#respond(message, notify, signal);
      return signal.aborted ? undefined : response;
    } catch (error) {
      if (signal.aborted || isResponse(message) || message.id == null) return undefined;
      this.#log(errorMessage(error));
      const pending = isFailure(error, 'restarting') ? pendingResponse(message, this.#snapshot) : undefined;
      return pending ?? failureResponse(message, errorMessage(error), this.#snapshot);
    } finally {
      this.#open.delete(entry);
      entry.closer.abort();
    }
  }

  close(): void {
    for (const { closer } of this.#open) closer.abort();
  }

  /** In both eras: the sidecar keeps no sessions, so only a closed request tells it which call is meant. */
  #cancel(id: unknown): undefined {
    for (const { message, closer } of this.#open) if (isRequest(message) && message.id === id) closer.abort();
  }

  async #respond(message: Message, notify: Notify, signal: AbortSignal): Promise<Message | undefined> {
    if (!isRequest(message)) return this.#link.send(message, { signal, patient: false });
    const live = this.#standIn.covers(message)
      ? await this.#tryLive(message, signal)
      : await this.#link.send(message, { signal, onMessage: withRisingProgress(notify) });
    if (live) {
      this.#standIn.heard(message, live, notify);
      return live;
    }

    const offline = this.#standIn.respond(message);
    if (message.method === 'initialize')
      this.#link.protocolVersion = stringAt(offline, 'result', 'protocolVersion');
    return offline;
  }

  async #tryLive(request: Request, signal: AbortSignal): Promise<Message | undefined> {
    // The lists come hard on the handshake, and need not each wait out the same silence.
    if (Date.now() < this.#silentUntil) return undefined;
    try {
      const response = await Promise.race([
        this.#link.send(request, { signal, patient: false }),
        sleep(this.#handshakeWaitMs, undefined, { signal }),
      ]);
      if (response) return response;
      this.#silentUntil = Date.now() + this.#handshakeWaitMs;
      this.#log(`Answered ${request.method} from the snapshot. The regulations service is slow to answer.`);
    } catch (error) {
      if (!(error instanceof SidecarFailure) || signal.aborted) throw error;
      this.#log(`Answered ${request.method} from the snapshot. ${error.message}`);
    }
    return undefined;
  }
}

/** Progress must rise, but a request that is sent again after a restart counts from the start. */
function withRisingProgress(notify: Notify): Notify {
  let highest = -Infinity;
  return (message) => {
    const progress = valueAt(message, 'params', 'progress');
    if (message.method !== 'notifications/progress' || typeof progress !== 'number') return notify(message);
    highest = progress > highest ? progress : highest + 1;
    notify({ ...message, params: { ...(message.params as object), progress: highest } });
  };
}
