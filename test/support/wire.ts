// Requests that no SDK client would send, and replies as they are on the wire.
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { tokenFor } from './tokens.ts';

/** A header set to undefined is left out. A body that is an object is sent as JSON. */
export function send(
  url: string | URL,
  { method = 'POST', headers = {}, body, token = tokenFor(), ...options }: any = {},
): Promise<any> {
  const all = {
    Authorization: `Bearer ${token}`,
    'Content-Type': 'application/json',
    Accept: 'application/json, text/event-stream',
    ...headers,
  };
  const sent = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)) as any;
  return new Promise((resolve, reject) => {
    const req = request(url, { method, headers: sent, agent: false, ...options }, (res) => {
      text(res).then((raw) => {
        const type = res.headers['content-type'] ?? '';
        const events = [...raw.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data!));
        const json = type.startsWith('application/json') && raw ? JSON.parse(raw) : events.at(-1);
        resolve({ status: res.statusCode, headers: res.headers, type, raw, events, json });
      }, reject);
    });
    req.on('error', reject);
    if (typeof body === 'function') body(req);
    else req.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

export const rpc = (method: string, params?: object) => ({ jsonrpc: '2.0', id: 1, method, params });

export const searchBody = (args: object, _meta?: object) =>
  rpc('tools/call', { name: 'search_regulations', arguments: args, _meta });

/** The options of `send` for a request in protocol 2026-07-28. */
export function stateless({ method, params = {}, ...message }: any, headers = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': { name: 'test', version: '1' },
    'io.modelcontextprotocol/clientCapabilities': {},
    ...params._meta,
  };
  return {
    headers: {
      'MCP-Protocol-Version': '2026-07-28',
      'Mcp-Method': method,
      'Mcp-Name': params.name ?? params.uri,
      ...headers,
    },
    body: { ...message, method, params: { ...params, _meta } },
  };
}

/** Calls a tool, and resolves to its result. */
export async function callTool(url: string, name: string, args: object, options = {}) {
  return (await send(url, { body: rpc('tools/call', { name, arguments: args }), ...options })).json.result;
}

export const search = (url: string, query: string, options = {}) =>
  callTool(url, 'search_regulations', { query }, options);

export const textOf = (result: any): string => result.content[0].text;

/** Polls until the condition holds, and fails if it never does. */
export async function until(condition: () => unknown, limitMs = 15_000) {
  const deadline = Date.now() + limitMs;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${String(condition)}`);
    await sleep(10);
  }
}
