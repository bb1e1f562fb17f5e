import { classifyInboundRequest } from '@modelcontextprotocol/server';
import { offerFor } from '../catalogue/offer.ts';
import type { Services } from '../catalogue/services.ts';
import { traceIn } from '../telemetry/tracing.ts';
import { isRecord } from '../../text/json.ts';
import { faultInParams, tidyParams } from './check-params.ts';
import { CALL_METHODS, createHandlers, INVALID_PARAMS } from './handlers.ts';
import { createInitializeEra } from './initialize-era.ts';
import type { Pipeline } from './pipeline.ts';
import { isRequestId, type Responder } from './responder.ts';
import { createStatelessEra } from './stateless-era.ts';

const INVALID_REQUEST = -32600;

/** Answers one parsed body, in whichever era it is written. */
export type Endpoint = (responder: Responder, body: unknown) => Promise<void>;

export function createEndpoint(pipeline: Pipeline, services: Services): Endpoint {
  const offer = offerFor(services.settings);
  const handlers = createHandlers(pipeline, services);
  const initializeEra = createInitializeEra(offer, handlers);
  const statelessEra = createStatelessEra(offer, handlers);

  async function route(responder: Responder, message: Record<string, unknown>): Promise<void> {
    const { id, method, params } = message;
    const fault =
      isRequestId(id) && typeof method === 'string' && faultInParams(method, params, isHandshake(message));
    if (fault)
      return responder.refuse(fault.inMeta ? 400 : 200, id, { code: INVALID_PARAMS, message: fault.message });

    // Whatever version it names: this is how a newer client learns what we serve.
    if (isHandshake(message)) return initializeEra(responder, message);
    const era = classifyInboundRequest({
      httpMethod: 'POST',
      protocolVersionHeader: responder.header('mcp-protocol-version'),
      mcpMethodHeader: responder.header('mcp-method'),
      mcpNameHeader: responder.header('mcp-name'),
      body: message,
    });
    if (era.kind === 'legacy') return initializeEra(responder, message);
    if (era.kind === 'modern') return statelessEra(responder, era);
    responder.refuse(era.httpStatus, id, { code: era.code, message: era.message, data: era.data });
  }

  return async (responder, body) => {
    if (!isRecord(body)) {
      const message = Array.isArray(body)
        ? 'JSON-RPC batches are not served. Send each message in a request of its own.'
        : 'The body must be one JSON-RPC message, which is an object.';
      return responder.refuse(400, undefined, { code: INVALID_REQUEST, message });
    }
    const { call } = responder;
    tidyParams(body);
    if (isRecord(body.params) && isRecord(body.params._meta)) {
      call.trace = traceIn(body.params._meta) ?? call.trace;
    }

    await route(responder, body);
    if (call.outcome === undefined && typeof body.method === 'string' && CALL_METHODS.has(body.method)) {
      await handlers.recordMalformed(call, body.method);
    }
  };
}

/** With `_meta` in place of a version, `initialize` may be a 2026-07-28 request for a method that it removed. */
function isHandshake({ method, params }: Record<string, unknown>): boolean {
  return method === 'initialize' && !(isRecord(params) && params._meta && !params.protocolVersion);
}
