// Protocol versions that start with `initialize`, served by SDK v1.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import * as mcp from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Offer } from '../catalogue/offer.ts';
import { shorten } from '../../text/cut.ts';
import type { Responder } from './responder.ts';
import type { Handlers } from './handlers.ts';
import { OneRequestTransport } from './one-request-transport.ts';

export function createInitializeEra(offer: Offer, handlers: Handlers) {
  const { serverInfo, capabilities, instructions } = offer;
  // Each Server would otherwise build a validator of its own.
  const options = { capabilities, instructions, jsonSchemaValidator: new AjvJsonSchemaValidator() };

  // One per request, so that one caller's ids and cancellations cannot reach another's.
  function serverFor({ call, canStream }: Responder): Server {
    const server = new Server(serverInfo, options);
    server.setRequestHandler(mcp.CallToolRequestSchema, ({ params }, { sendNotification }) =>
      handlers.callTool(call, params, canStream ? sendNotification : undefined),
    );
    server.setRequestHandler(mcp.ListToolsRequestSchema, () => ({ tools: offer.tools }));
    server.setRequestHandler(mcp.ListPromptsRequestSchema, () => ({ prompts: offer.prompts }));
    server.setRequestHandler(mcp.ListResourcesRequestSchema, () => ({ resources: [] }));
    server.setRequestHandler(mcp.ListResourceTemplatesRequestSchema, () => ({
      resourceTemplates: offer.resourceTemplates,
    }));
    server.setRequestHandler(mcp.ReadResourceRequestSchema, ({ params }) =>
      handlers.readResource(call, params),
    );
    server.setRequestHandler(mcp.GetPromptRequestSchema, ({ params }) => handlers.getPrompt(call, params));
    return server;
  }

  return async (responder: Responder, message: Record<string, unknown>): Promise<void> => {
    const version = responder.header('mcp-protocol-version');
    if (version && message.method !== 'initialize' && !mcp.SUPPORTED_PROTOCOL_VERSIONS.includes(version)) {
      return responder.refuse(400, message.id, {
        code: mcp.ErrorCode.InvalidRequest,
        message: `MCP-Protocol-Version ${shorten(version, 40)} is not served. Send the version that initialize returned.`,
      });
    }
    // With no session, a notification or a response has nothing to act on.
    if (!('method' in message && 'id' in message)) return responder.finish(202);
    // The SDK would drop this silently, and the client would wait for ever.
    if (!mcp.isJSONRPCRequest(message)) {
      return responder.refuse(400, message.id, {
        code: mcp.ErrorCode.InvalidRequest,
        message:
          'This is not a JSON-RPC request. Send jsonrpc "2.0", id, method and params, and nothing else.',
      });
    }

    const transport = new OneRequestTransport(responder);
    await serverFor(responder).connect(transport);
    await transport.deliver(message);
  };
}
