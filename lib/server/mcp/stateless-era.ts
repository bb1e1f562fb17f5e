// Protocol 2026-07-28, where each request stands alone, served by SDK v2.
import { createMcpHandler, type InboundModernRoute, Server } from '@modelcontextprotocol/server';
import type { Offer } from '../catalogue/offer.ts';
import { DirectTransport } from './direct-transport.ts';
import type { Exchange } from './exchange.ts';
import type { Handlers } from './handlers.ts';

const VERSION = '2026-07-28';
const PROTOCOL_HEADERS = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];

// The lists change only with a restart. Private, since they are served behind a token.
const LIST_CACHE = { ttlMs: 5 * 60_000, cacheScope: 'private' } as const;

export function createStatelessEra(offer: Offer, handlers: Handlers) {
  const { serverInfo, capabilities, instructions } = offer;
  const options = {
    capabilities,
    instructions,
    supportedProtocolVersions: [VERSION],
    cacheHints: { 'server/discover': LIST_CACHE },
  };
  const servers = new WeakMap<Request, Server>();

  function serverFor({ call, canStream }: Exchange, method: unknown): Server {
    const server = new Server(serverInfo, options);
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
      handlers.callTool(call, params, canStream ? mcpReq.notify : undefined),
    );
    // A tool call may wait for minutes, and would hold the other handlers for nothing.
    if (method === 'tools/call') return server;
    server.setRequestHandler('tools/list', () => ({ tools: offer.tools, ...LIST_CACHE }));
    server.setRequestHandler('prompts/list', () => ({ prompts: offer.prompts, ...LIST_CACHE }));
    server.setRequestHandler('resources/list', () => ({ resources: [], ...LIST_CACHE }));
    server.setRequestHandler('resources/templates/list', () => ({
      resourceTemplates: offer.resourceTemplates,
      ...LIST_CACHE,
    }));
    server.setRequestHandler('resources/read', ({ params }) => handlers.readResource(call, params));
    server.setRequestHandler('prompts/get', ({ params }) => handlers.getPrompt(call, params));
    return server;
  }

  const sdk = createMcpHandler(
    ({ requestInfo }) => {
      const server = requestInfo && servers.get(requestInfo);
      if (!server) throw new Error('The SDK asked for a server without the request that it was given.');
      return server;
    },
    { legacy: 'reject' },
  );

  return async (exchange: Exchange, route: InboundModernRoute): Promise<void> => {
    const { message } = route;
    const server = serverFor(exchange, message.method);
    if (isPlainToolCall(exchange, route)) {
      const transport = new DirectTransport(exchange, route.classification);
      await server.connect(transport);
      return transport.deliver(message);
    }

    // The SDK gets only the headers that it checks, and so never the token.
    const headers: Record<string, string> = { 'content-type': 'application/json' };
    for (const name of PROTOCOL_HEADERS) {
      const value = exchange.header(name);
      if (value !== undefined) headers[name] = value;
    }
    const request = new Request('http://sidecar/mcp/', { method: 'POST', headers });
    servers.set(request, server);

    const response = await sdk.fetch(request, { parsedBody: message });
    if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
      // As bytes: text() would decode them, slowly, only for us to encode them again.
      return exchange.finish(response.status, Buffer.from(await response.arrayBuffer()));
    }
    for await (const frames of response.body as AsyncIterable<Uint8Array>) exchange.stream(frames);
    exchange.finish(200);
  };
}

/** A tool call whose headers repeat its body exactly. All else takes the SDK's own entry, which words the refusals. */
function isPlainToolCall(
  exchange: Exchange,
  { messageKind, message, classification }: InboundModernRoute,
): boolean {
  const expected = [VERSION, 'tools/call', message.params?.name];
  return (
    messageKind === 'request' &&
    message.method === 'tools/call' &&
    classification.revision === VERSION &&
    PROTOCOL_HEADERS.every((name, i) => exchange.header(name) === expected[i])
  );
}
