import { setTimeout as sleep } from 'node:timers/promises';
import { OUTCOME_META_KEY } from '../../contract/outcome.ts';
import { sendMessage, type MessageOptions } from './send-message.ts';
import { isFailure, SidecarFailure } from './failure.ts';
import { stringAt, type Message } from './json-rpc.ts';
import { protocolHeaders } from './protocol-headers.ts';
import type { Route } from './route.ts';
import type { TokenSource } from './token-source.ts';

const RESTART_WAIT_MS = 10_000;
const RETRY_EVERY_MS = 250;

export interface SendOptions extends Omit<MessageOptions, 'headers'> {
  /** Whether to wait out a restart. True unless the caller has something better to do. */
  patient?: boolean;
}

/** A client's line to a sidecar. It signs each message, and outlasts an expired token and a restart. */
export class Link {
  /** What `initialize` settled on. */
  protocolVersion: string | undefined;
  readonly #route: Route;
  readonly #tokens: TokenSource;
  readonly #restartWaitMs: number;
  #wasUp = false;

  constructor(route: Route, tokens: TokenSource, { restartWaitMs = RESTART_WAIT_MS } = {}) {
    this.#route = route;
    this.#tokens = tokens;
    this.#restartWaitMs = restartWaitMs;
  }

  /**
   * Resolves to the response, if the message was a request. Throws SidecarFailure.
   * Sending twice is safe: every tool is read-only, and a repeated question joins the first.
   */
  async send(
    message: Message,
    { patient = true, ...options }: SendOptions = {},
  ): Promise<Message | undefined> {
    let giveUpAt: number | undefined;
    const mayWait = () => patient && Date.now() < (giveUpAt ??= Date.now() + this.#restartWaitMs);
    for (;;) {
      try {
        const response = await this.#sendSigned(message, options);
        this.#wasUp = true;
        if (message.method === 'initialize')
          this.protocolVersion = stringAt(response, 'result', 'protocolVersion');
        if (outcomeOf(response) !== 'stopping' || !mayWait()) return response;
      } catch (error) {
        // Only a sidecar that was up can be restarting. Of any other, the user should hear at once.
        if (!(error instanceof SidecarFailure && error.passing && patient && this.#wasUp)) throw error;
        if (!mayWait()) {
          this.#wasUp = false;
          throw error;
        }
      }
      await sleep(RETRY_EVERY_MS * (1 + Math.random()), undefined, { signal: options.signal });
    }
  }

  async #sendSigned(message: Message, options: MessageOptions): Promise<Message | undefined> {
    let token = await this.#tokens.current();
    for (let renewed = false; ; renewed = true) {
      const headers = protocolHeaders(message, this.protocolVersion);
      if (token !== undefined) headers.Authorization = `Bearer ${token}`;
      const reply = await sendMessage(this.#route, message, { ...options, headers }).catch(
        (error: unknown) => {
          if (isFailure(error, 'invalid_token')) return this.#tokens.refused(token, error);
          throw error;
        },
      );
      if (!(reply instanceof SidecarFailure)) {
        if (outcomeOf(reply) !== 'token_refused') return reply;
        // The backend's own 401, as after a revocation, arrives as a tool error.
        this.#tokens.refused(token, new SidecarFailure('token_refused', 'The backend refused the token.'));
      }

      const next = renewed ? undefined : await this.#tokens.current();
      if (next === undefined || next === token) {
        if (reply instanceof SidecarFailure) throw reply;
        return reply;
      }
      token = next;
    }
  }
}

function outcomeOf(response: Message | undefined): string | undefined {
  return stringAt(response, 'result', '_meta', OUTCOME_META_KEY);
}
