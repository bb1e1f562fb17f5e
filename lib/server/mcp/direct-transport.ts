import {
  type JSONRPCMessage,
  type MessageClassification,
  PerRequestHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { Exchange } from './exchange.ts';

/** SDK v2's one-request transport, writing straight to the reply. Its own web streams cost a fifth of a call. */
export class DirectTransport extends PerRequestHTTPServerTransport {
  readonly #exchange: Exchange;
  readonly #classification: MessageClassification;
  #onAnswered?: () => void;

  constructor(exchange: Exchange, classification: MessageClassification) {
    super({ classification });
    this.#exchange = exchange;
    this.#classification = classification;
  }

  /** Resolves once the server has answered. */
  deliver(request: JSONRPCMessage): Promise<void> {
    return new Promise((resolve) => {
      this.#onAnswered = resolve;
      this.onmessage?.(request, { classification: this.#classification });
    });
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) return this.#exchange.notify(JSON.stringify(message));
    this.#exchange.finish(200, JSON.stringify(message));
    this.#onAnswered?.();
  }
}
