import type { ClientRequest } from 'node:http';
import { AxiosHeaders, type AxiosResponse, getAdapter } from 'axios';
import type { Settings } from '../config/settings.ts';
import { errorCode, errorMessage } from '../../errors.ts';
import type { CallError } from '../call-error.ts';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { connectionLost, contractBroken, deadlinePassed, unreachable } from './failures.ts';
import { createOpenRequest, type OpenRequest } from './open-request.ts';

const MAX_REPLY_BYTES = 8 * 1024 * 1024;
const OUR_HEADERS = { Accept: 'application/json', 'User-Agent': `${PACKAGE_NAME}/${VERSION}` };
const httpAdapter = getAdapter('http');

export interface BackendRequest {
  method: 'GET' | 'POST';
  /** Follows BACKEND_URL. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, body included. */
  timeoutMs: number;
}

export interface BackendResponse {
  status: number;
  /** By lower-case name. */
  headers: Record<string, unknown>;
  body: Buffer;
}

export interface Connection {
  /** Resolves for every HTTP status. Otherwise throws a CallError; `unreachable` has the system's code as its detail. */
  send(request: BackendRequest): Promise<BackendResponse>;
  /** Drops the requests that are still open. */
  close(): void;
}

interface Sent {
  response: Promise<BackendResponse>;
  /** Closes the socket, and fails the response with `reason`. */
  drop(reason: CallError): void;
}

export function createConnection(settings: Pick<Settings, 'BACKEND_URL' | 'BACKEND_CA_FILE'>): Connection {
  const openRequest = createOpenRequest(settings.BACKEND_URL, settings.BACKEND_CA_FILE?.text);
  // Not a Set: the tables that V8 discards as one changes would carry finished requests into the old heap.
  const open: Sent[] = [];

  return {
    async send(request) {
      const sent = sendThrough(openRequest, settings.BACKEND_URL, request);
      // axios's own timeout restarts with every byte.
      const timer = setTimeout(() => sent.drop(deadlinePassed(request.timeoutMs)), request.timeoutMs);
      open.push(sent);
      try {
        return await sent.response;
      } finally {
        clearTimeout(timer);
        open.splice(open.indexOf(sent), 1);
      }
    },
    close: () => open.forEach((sent) => sent.drop(connectionLost('the sidecar stopped'))),
  };
}

/** By axios's adapter alone, which unpacks and bounds a body, but converts none and rejects no status. */
function sendThrough(openRequest: OpenRequest, baseUrl: string, request: BackendRequest): Sent {
  let opened: ClientRequest | undefined;
  let fail: (reason: CallError) => void;
  const transport: { request: OpenRequest } = {
    request: (options, onResponse) => (opened = openRequest(options, onResponse)),
  };
  const response = new Promise<BackendResponse>((resolve, reject) => {
    fail = reject;
    httpAdapter({
      method: request.method,
      url: baseUrl + request.path,
      headers: new AxiosHeaders(OUR_HEADERS).set(request.headers),
      data: request.body,
      transport,
      // Or HTTP_PROXY would have the request rewritten for a proxy.
      proxy: false,
      maxContentLength: MAX_REPLY_BYTES,
      responseType: 'arraybuffer',
    }).then(
      ({ status, headers, data }: AxiosResponse<Buffer>) => resolve({ status, headers, body: data }),
      // Never passed on, not even as a cause: an axios error holds the request, and so the token.
      (error: unknown) => reject(transportFailure(error)),
    );
  });
  return {
    response,
    drop(reason) {
      fail(reason);
      opened?.destroy();
    },
  };
}

function transportFailure(error: unknown): CallError {
  const code = errorCode(error) ?? 'UNKNOWN';
  if (errorMessage(error).includes('maxContentLength')) return contractBroken('it is larger than 8 MiB');
  // From zlib, Brotli and Zstandard.
  if (/^(Z_|ERR__ERROR_|ZSTD_)/.test(code)) return contractBroken('its compression is damaged');
  if (code.startsWith('HPE_')) return contractBroken('it is not HTTP');
  return ['ECONNRESET', 'EPIPE', 'ERR_BAD_RESPONSE'].includes(code)
    ? connectionLost(code)
    : unreachable(code);
}
