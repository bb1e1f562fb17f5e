import axios from 'axios';
import { networkFailure } from '../../client/link/network-failure.ts';
import type { Route } from '../../client/link/route.ts';
import { wayAlong } from '../../client/link/way.ts';
import { errorCode } from '../../errors.ts';
import { isRecord, parseJson } from '../../text/json.ts';

// Above the 15 s that the sidecar gives the backend's login.
const DEADLINE_MS = 20_000;
const MAX_REPLY_BYTES = 1024 * 1024;

export interface Reply {
  status: number;
  header(name: string): string;
  text: string;
  /** Empty unless the body is a JSON object. */
  json: Record<string, unknown>;
}

/** A GET, or a POST of JSON or of a form. No redirect is followed. Throws SidecarFailure. */
export async function request(
  route: Route,
  url: string,
  body?: Record<string, unknown> | URLSearchParams,
  headers?: Record<string, string>,
): Promise<Reply> {
  const response = await axios
    .request<string>({
      url,
      method: body ? 'POST' : 'GET',
      data: body,
      headers,
      responseType: 'text',
      validateStatus: null,
      maxRedirects: 0,
      maxContentLength: MAX_REPLY_BYTES,
      signal: AbortSignal.timeout(DEADLINE_MS),
      ...wayAlong(route, () => undefined),
    })
    .catch((error: unknown) => {
      throw networkFailure(route, axios.isCancel(error) ? 'ETIMEDOUT' : errorCode(error));
    });
  const json = parseJson(response.data);
  return {
    status: response.status,
    header: (name) => String(response.headers[name] ?? ''),
    text: response.data,
    json: isRecord(json) ? json : {},
  };
}

export function ping(route: Route, token?: string): Promise<Reply> {
  const headers = token === undefined ? undefined : { Authorization: `Bearer ${token}` };
  return request(route, route.url.href, { jsonrpc: '2.0', id: 1, method: 'ping' }, headers);
}

/** A reply that was not the expected one, in words that follow its step's name. */
export function answered({ status, json }: Reply): string {
  const reason = typeof json.error_description === 'string' ? `: ${json.error_description}` : '.';
  return `answered HTTP ${status}${reason}`;
}
