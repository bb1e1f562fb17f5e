import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { Message } from './json-rpc.ts';
import type { Link } from './link.ts';

/**
 * Puts the SDK's client on a link. The SDK's own HTTP transport knows no proxy or CA, follows redirects,
 * and leaves a call waiting when its stream is cut.
 */
export function linkTransport(link: Link): Transport {
  const closed = new AbortController();
  // The SDK checks the shape of every message that it is given.
  const deliver = (message: Message) => transport.onmessage?.(message as JSONRPCMessage);
  const transport: Transport = {
    start: () => Promise.resolve(),
    async send(message) {
      const response = await link.send(message, { signal: closed.signal, onMessage: deliver });
      if (response) deliver(response);
    },
    close() {
      closed.abort();
      transport.onclose?.();
      return Promise.resolve();
    },
  };
  return transport;
}
