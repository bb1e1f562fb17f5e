import type { Endpoint } from '../mcp/endpoint.ts';
import { Responder } from '../mcp/responder.ts';
import { parseTraceparent } from '../telemetry/tracing.ts';
import type { Guard } from './context.ts';
import { readJson } from './read-json.ts';
import { Refusal } from './refusal.ts';

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

/** Hands an authenticated request to the protocol, which writes the reply itself. */
export function serveMcp(endpoint: Endpoint): Guard {
  return async (ctx) => {
    const { req, res } = ctx;
    const { requestId, caller, address, publicUrl } = ctx.state;
    const hangUp = new AbortController();
    res.on('close', () => {
      if (!res.writableEnded) hangUp.abort();
    });
    const traceparent = parseTraceparent(req.headers.traceparent);
    const responder = new Responder(
      { requestId, caller, address, publicUrl, traceparent, signal: hangUp.signal, audit: { outcome: 'ok' } },
      req,
      res,
    );
    ctx.respond = false;

    let body: unknown;
    try {
      body = await readJson(ctx);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const code = error.code === 'invalid_json' ? PARSE_ERROR : INVALID_REQUEST;
      return responder.refuse(error.status, undefined, { code, message: error.message });
    }
    await endpoint(responder, body);
  };
}
