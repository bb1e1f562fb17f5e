import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import axios, { AxiosError } from 'axios';
import type { Settings } from '../config/settings.ts';
import { errorCode } from '../../errors.ts';
import type { CallError } from '../call-error.ts';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { createAgents } from './agents.ts';
import { connectionLost, contractBroken, deadlinePassed, NotConnected } from './failures.ts';

export interface BackendRequest {
  method: 'GET' | 'POST';
  /** Follows BACKEND_URL. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
  /** For the request and the whole reply. */
  timeoutMs: number;
}

export interface BackendResponse {
  status: number;
  /** By lower-case name. */
  headers: Record<string, unknown>;
  body: Buffer;
}

export interface Connection {
  /** Resolves for every HTTP status. Otherwise throws a CallError. */
  send(request: BackendRequest): Promise<BackendResponse>;
  /** Drops the requests that are still open. */
  close(): void;
}

export function createConnection(
  settings: Pick<Settings, 'BACKEND_URL' | 'BACKEND_CA_FILE' | 'BACKEND_MAX_BYTES'>,
): Connection {
  const client = axios.create({
    baseURL: settings.BACKEND_URL,
    headers: { Accept: 'application/json', 'User-Agent': `${PACKAGE_NAME}/${VERSION}` },
    ...createAgents(settings.BACKEND_CA_FILE?.text),
    // HTTP_PROXY or a redirect would send the caller's token elsewhere.
    proxy: false,
    maxRedirects: 0,
    maxContentLength: settings.BACKEND_MAX_BYTES,
    responseType: 'stream',
    validateStatus: null,
  });
  const open = new Set<AbortController>();

  return {
    async send({ method, path, headers, body, timeoutMs }) {
      const controller = new AbortController();
      const { signal } = controller;
      // axios's own timeout restarts with every byte.
      const timer = setTimeout(() => controller.abort(deadlinePassed(timeoutMs)), timeoutMs);
      open.add(controller);
      try {
        const response = await client.request<Readable>({
          method,
          url: path,
          headers,
          data: body,
          signal,
        });
        return { status: response.status, headers: response.headers, body: await buffer(response.data) };
      } catch (error) {
        // Never passed on, not even as a cause: an axios error holds the request, and so the token.
        throw signal.aborted ? signal.reason : transportFailure(error, settings.BACKEND_MAX_BYTES);
      } finally {
        clearTimeout(timer);
        open.delete(controller);
      }
    },
    close() {
      for (const controller of open) controller.abort(connectionLost('the sidecar stopped'));
    },
  };
}

function transportFailure(error: unknown, maxBytes: number): CallError {
  const code = errorCode(error) ?? 'UNKNOWN';
  if (code === AxiosError.ERR_BAD_RESPONSE)
    return contractBroken(`it is larger than BACKEND_MAX_BYTES, ${maxBytes} bytes`);
  // From zlib, Brotli and Zstandard.
  if (/^(Z_|ERR__ERROR_|ZSTD_)/.test(code)) return contractBroken('its compression is damaged');
  if (code.startsWith('HPE_')) return contractBroken('it is not HTTP');
  return code === 'ECONNRESET' || code === 'EPIPE' ? connectionLost(code) : new NotConnected(code);
}
