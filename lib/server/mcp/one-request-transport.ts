import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Responder } from './responder.ts';

/** Carries one request to a v1 server, and its reply back. The stock transport refuses ordinary Accept headers. */
export class OneRequestTransport implements Transport {
  onmessage?: Transport['onmessage'];
  readonly #responder: Responder;
  #onAnswered?: () => void;

  constructor(responder: Responder) {
    this.#responder = responder;
  }

  /** Resolves once the server has answered. */
  deliver(request: JSONRPCRequest): Promise<void> {
    return new Promise((resolve) => {
      this.#onAnswered = resolve;
      this.onmessage?.(request);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) return this.#responder.notify(JSON.stringify(message));
    this.#responder.finish(200, JSON.stringify(message));
    this.#onAnswered?.();
  }

  // The HTTP server owns the socket, so there is nothing to open or close.
  async start(): Promise<void> {}
  async close(): Promise<void> {}
}
