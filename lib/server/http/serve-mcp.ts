import type { Endpoint } from '../mcp/endpoint.ts';
import { Responder } from '../mcp/responder.ts';
import { traceIn } from '../telemetry/tracing.ts';
import type { Guard } from './context.ts';
import { readJson } from './read-json.ts';
import { Refusal } from './refusal.ts';

// The longest draft takes 234 KiB if each character is written as two \uXXXX. A longer one should meet the tool's own limit.
const MAX_BODY_KIB = 512;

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
    const trace = traceIn(req.headers);
    const responder = new Responder(
      { requestId, caller, address, publicUrl, trace, signal: hangUp.signal, audit: { outcome: 'ok' } },
      req,
      res,
    );
    ctx.respond = false;

    let body: unknown;
    try {
      body = await readJson(ctx, MAX_BODY_KIB);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const code = error.code === 'invalid_json' ? PARSE_ERROR : INVALID_REQUEST;
      return responder.refuse(error.status, undefined, { code, message: error.message });
    }
    await endpoint(responder, body);
  };
}
