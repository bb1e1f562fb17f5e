// Protocol 2026-07-28, where each request stands alone, served by SDK v2.
import {
  createMcpHandler,
  type InboundModernRoute,
  type JSONRPCErrorResponse,
  Server,
} from '@modelcontextprotocol/server';
import type { Offer } from '../catalogue/offer.ts';
import type { Responder } from './responder.ts';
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

  function serverFor({ call, canStream }: Responder): Server {
    const server = new Server(serverInfo, options);
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
      handlers.callTool(call, params, canStream ? mcpReq.notify : undefined),
    );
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

  return async (responder: Responder, { message }: InboundModernRoute): Promise<void> => {
    // The SDK gets only the headers that it checks, and so never the token.
    const headers: Record<string, string> = { 'content-type': 'application/json' };
    for (const name of PROTOCOL_HEADERS) {
      const value = responder.header(name);
      if (value !== undefined) headers[name] = value;
    }
    const request = new Request('http://sidecar/mcp/', { method: 'POST', headers });
    servers.set(request, serverFor(responder));

    const response = await sdk.fetch(request, { parsedBody: message });
    // The SDK's own refusals have a null id where there is none, which this version's schema does not allow.
    if (!response.ok) {
      const { id, error } = (await response.json()) as JSONRPCErrorResponse;
      return responder.sendError(response.status, id, error);
    }
    if (!response.body || !response.headers.get('content-type')?.startsWith('text/event-stream')) {
      return responder.finish(response.status, await response.text());
    }
    for await (const frames of response.body as AsyncIterable<Uint8Array>) responder.stream(frames);
    responder.finish(200);
  };
}
