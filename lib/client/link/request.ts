import type { Readable } from 'node:stream';
import axios from 'axios';
import { errorCode } from '../../errors.ts';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { SidecarFailure } from './failure.ts';
import { stringAt } from './json-rpc.ts';
import { networkFailure } from './network-failure.ts';
import type { Route } from './route.ts';
import { wayAlong } from './way.ts';

const CONNECT_DEADLINE_MS = 5000;
const MAX_REPLY_CHARS = 32 * 1024 * 1024;

export interface HttpReply {
  status: number;
  header(name: string): string | undefined;
  /** Must be read, once: that closes the connection. */
  body: AsyncIterable<string>;
}

interface RequestOptions {
  /** Makes it a POST, of a form or of JSON. */
  body?: URLSearchParams | object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** One request. Any status is a reply, and no redirect is followed. Throws SidecarFailure. */
export async function request(
  route: Route,
  url: URL | string,
  { body, headers, signal }: RequestOptions,
): Promise<HttpReply> {
  // Not AbortSignal.any, which holds its sources weakly: a timeout signal could be collected unfired.
  const closer = new AbortController();
  const close = () => closer.abort();
  const timer = setTimeout(close, CONNECT_DEADLINE_MS);
  if (signal?.aborted) close();
  signal?.addEventListener('abort', close);
  try {
    const response = await axios.request<Readable>({
      url: String(url),
      method: body ? 'POST' : 'GET',
      data: body,
      adapter: 'http',
      headers: { 'User-Agent': `${PACKAGE_NAME}/${VERSION}`, ...headers },
      responseType: 'stream',
      validateStatus: null,
      maxRedirects: 0,
      signal: closer.signal,
      // An answer may take minutes, so the deadline covers only the time until the request has left.
      ...wayAlong(route, () => clearTimeout(timer)),
    });
    response.data.once('close', () => signal?.removeEventListener('abort', close));
    return {
      status: response.status,
      header: (name) => stringAt(response.headers, name),
      body: textOf(route, response.data),
    };
  } catch (error) {
    signal?.removeEventListener('abort', close);
    throw failureOf(route, error);
  } finally {
    clearTimeout(timer);
  }
}

async function* textOf(route: Route, stream: Readable): AsyncGenerator<string> {
  let length = 0;
  try {
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      length += chunk.length;
      if (length > MAX_REPLY_CHARS) break;
      yield chunk;
    }
  } catch (error) {
    throw failureOf(route, error);
  }
  if (length > MAX_REPLY_CHARS) {
    throw new SidecarFailure('reply_too_large', `${route.url.origin} sent an endless reply. Check the URL.`);
  }
}

function failureOf(route: Route, error: unknown): SidecarFailure {
  // Whoever aborts for a reason other than a deadline does not read the failure.
  return networkFailure(route, axios.isCancel(error) ? 'ETIMEDOUT' : errorCode(error));
}
