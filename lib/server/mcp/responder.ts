import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Call } from '../call.ts';

const SSE_HEADERS = {
  'Content-Type': 'text/event-stream; charset=utf-8',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

// Versions are dates, so they sort as text.
const FIRST_VERSION_WITHOUT_NULL_ID = '2025-11-25';

interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

export function isRequestId(id: unknown): id is string | number {
  return typeof id === 'string' || Number.isSafeInteger(id);
}

/** Writes one request's reply: plain JSON, unless there is progress to send or the client takes nothing else. */
export class Responder {
  readonly call: Call;
  /** Whether the client named event streams. A wildcard does not count: such clients expect JSON. */
  readonly canStream: boolean;
  readonly #mustStream: boolean;
  readonly #request: IncomingMessage;
  readonly #response: ServerResponse;

  constructor(call: Call, request: IncomingMessage, response: ServerResponse) {
    this.call = call;
    this.#request = request;
    this.#response = response;
    const accepted = (request.headers.accept ?? '')
      .toLowerCase()
      .replace(/[^,]*;\s*q=0(\.0*)?\s*(?=,|$)/g, '');
    this.canStream = accepted.includes('text/event-stream');
    this.#mustStream = this.canStream && !/application\/(json|\*)|\*\/\*/.test(accepted);
  }

  header(name: string): string | undefined {
    const value = this.#request.headers[name];
    return typeof value === 'string' ? value : undefined;
  }

  /** Sends a message ahead of the last one. */
  notify(json: string): void {
    this.stream(`event: message\ndata: ${json}\n\n`);
  }

  /** Sends server-sent events that are already framed. */
  stream(frames: string | Uint8Array): void {
    if (!this.#response.headersSent) this.#response.writeHead(200, SSE_HEADERS);
    this.#response.write(frames);
  }

  /** Sends the last message, if there is one, and ends the reply. */
  finish(status: number, json = ''): void {
    const response = this.#response;
    // A proxy that says it has other replicas is told to use one. A client gets the tool error.
    if (this.call.outcome === 'stopping' && this.header('x-can-fail-over')) status = 503;
    if (response.headersSent || (this.#mustStream && status === 200)) {
      if (json.length > 0) this.notify(json);
      response.end();
      return;
    }
    const body = Buffer.from(json);
    if (body.length > 0) response.setHeader('Content-Type', 'application/json; charset=utf-8');
    response.writeHead(status, { 'Content-Length': body.length, 'Cache-Control': 'no-store' }).end(body);
  }

  /** Ends the reply with a JSON-RPC error whose message names this request. */
  refuse(status: number, id: unknown, error: RpcError): void {
    this.sendError(status, id, { ...error, message: `${error.message} (request ${this.call.requestId})` });
  }

  /** Ends the reply with a JSON-RPC error, in the words that it has. */
  sendError(status: number, id: unknown, error: RpcError): void {
    const echoed = isRequestId(id) ? id : this.#unreadableId();
    this.finish(status, JSON.stringify({ jsonrpc: '2.0', id: echoed, error }));
  }

  /** Newer schemas leave the id out and refuse null. Older versions, assumed without a header, keep JSON-RPC's null. */
  #unreadableId(): null | undefined {
    return (this.header('mcp-protocol-version') ?? '') >= FIRST_VERSION_WITHOUT_NULL_ID ? undefined : null;
  }
}
