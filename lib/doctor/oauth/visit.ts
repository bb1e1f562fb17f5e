import { text } from 'node:stream/consumers';
import { type HttpReply, request } from '../../client/link/request.ts';
import type { Route } from '../../client/link/route.ts';
import { isRecord, parseJson } from '../../text/json.ts';

// Above the 15 s that the sidecar gives the backend's login.
const DEADLINE_MS = 20_000;

/** A reply that was read whole. `json` is empty unless the body is a JSON object. */
export type Visit = Omit<HttpReply, 'body'> & { text: string; json: Record<string, unknown> };

/** One step of a client or its browser. Throws SidecarFailure. */
export async function visit(
  route: Route,
  url: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<Visit> {
  const reply = await request(route, url, { body, headers, signal: AbortSignal.timeout(DEADLINE_MS) });
  const whole = await text(reply.body);
  const json = parseJson(whole);
  return { ...reply, text: whole, json: isRecord(json) ? json : {} };
}

export function ping(route: Route, token?: string): Promise<Visit> {
  const headers = token === undefined ? undefined : { Authorization: `Bearer ${token}` };
  return visit(route, route.url.href, { jsonrpc: '2.0', id: 1, method: 'ping' }, headers);
}

/** A reply that was not the expected one, in words that follow its step's name. */
export function answered({ status, json }: Visit): string {
  const reason = typeof json.error_description === 'string' ? `: ${json.error_description}` : '.';
  return `answered HTTP ${status}${reason}`;
}
