import { OUTCOME_META_KEY } from '../../contract/outcome.ts';
import { sendMessage, type MessageOptions } from './send-message.ts';
import { isFailure, SidecarFailure } from './failure.ts';
import { stringAt, type Message } from './json-rpc.ts';
import { protocolHeaders } from './protocol-headers.ts';
import { type RestartOptions, Restarts } from './restarts.ts';
import type { Route } from './route.ts';
import type { TokenSource } from './token-source.ts';

export interface SendOptions extends Omit<MessageOptions, 'headers'> {
  /** Whether to wait out a restart. True unless the caller has something better to do. */
  patient?: boolean;
}

/** A client's line to a sidecar. It signs each message, and outlasts an expired token and a restart. */
export class Link {
  /** What `initialize` settled on. */
  protocolVersion: string | undefined;
  readonly route: Route;
  readonly #tokens: TokenSource;
  readonly #restarts: Restarts;

  constructor(route: Route, tokens: TokenSource, options?: RestartOptions) {
    this.route = route;
    this.#tokens = tokens;
    this.#restarts = new Restarts(options);
  }

  /**
   * Resolves to the response, if the message was a request. Throws SidecarFailure, with the code
   * `restarting` if the same message should be sent again.
   * Sending twice is safe: every tool is read-only, and a repeated question joins the first.
   */
  send(message: Message, { patient = true, ...options }: SendOptions = {}): Promise<Message | undefined> {
    const attempt = (signal?: AbortSignal) => this.#sendOnce(message, { ...options, signal });
    return patient ? this.#restarts.outlast(attempt, options.signal) : attempt(options.signal);
  }

  async #sendOnce(message: Message, options: MessageOptions): Promise<Message | undefined> {
    const response = await this.#sendSigned(message, options);
    if (outcomeOf(response) === 'stopping')
      throw new SidecarFailure('stopping', 'It is stopping, and takes no new questions.', { passing: true });
    this.#restarts.served();
    if (message.method === 'initialize')
      this.protocolVersion = stringAt(response, 'result', 'protocolVersion');
    return response;
  }

  async #sendSigned(message: Message, options: MessageOptions): Promise<Message | undefined> {
    let token = await this.#tokens.current();
    for (let renewed = false; ; renewed = true) {
      const headers = protocolHeaders(message, this.protocolVersion);
      if (token !== undefined) headers.Authorization = `Bearer ${token}`;
      const reply = await sendMessage(this.route, message, { ...options, headers }).catch(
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
