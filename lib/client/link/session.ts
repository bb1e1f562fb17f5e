import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ErrorCode, type JSONRPCMessage, McpError } from '@modelcontextprotocol/sdk/types.js';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { SidecarFailure } from './failure.ts';
import type { Message } from './json-rpc.ts';
import type { Link } from './link.ts';
import { networkFailure } from './network-failure.ts';

/**
 * Lends the SDK's client, on a link. The SDK's own HTTP transport knows no proxy or CA, follows redirects,
 * and leaves a call waiting when its stream is cut. Throws SidecarFailure.
 */
export async function inSession<T>(link: Link, use: (client: Client) => Promise<T>): Promise<T> {
  const closed = new AbortController();
  // The SDK checks the shape of every message that it is given.
  const deliver = (message?: Message) => message && transport.onmessage?.(message as JSONRPCMessage);
  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => link.send(message, { signal: closed.signal, onMessage: deliver }).then(deliver),
    close: () => Promise.resolve(transport.onclose?.()),
  };
  const client = new Client({ name: PACKAGE_NAME, version: VERSION });
  try {
    await client.connect(transport);
    return await use(client);
  } catch (error) {
    const { href } = link.route.url;
    if (error instanceof SidecarFailure) throw error;
    if (!(error instanceof McpError))
      throw new SidecarFailure('bad_reply', `${href} does not speak MCP as expected. Check the URL.`);
    if (error.code === ErrorCode.RequestTimeout.valueOf()) throw networkFailure(link.route, 'ETIMEDOUT');
    throw new SidecarFailure('protocol_error', `${href} refused the request. ${error.message}`);
  } finally {
    closed.abort();
    await client.close();
  }
}

export async function toolsOf(client: Client): Promise<string[]> {
  return (await client.listTools()).tools.map(({ name }) => name);
}
