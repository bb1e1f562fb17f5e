import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { CommandFailure, errorCode } from '../../errors.ts';

/** So that slow or idle clients cannot hold sockets for ever. */
export const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  // Above nginx's 60 s, so that it never sends on a connection that we are closing.
  keepAliveTimeout: 65_000,
  handshakeTimeout: 10_000,
  connectionsCheckingInterval: 1000,
};

const LAST_REPLIES_MS = 1000;

interface ListenOptions {
  host: string;
  port: number;
  /** The settings to name if the address cannot be used. */
  settingNames: string;
  /** The longest that a connection may be silent in both directions, for a client that stops reading. */
  silenceMs: number;
  tls?: { cert: string; key: string };
  timeouts?: typeof TIMEOUTS;
}

export interface Listener {
  port: number;
  /** Lets the last replies go out, then closes every connection. */
  close(): Promise<void>;
}

export async function listen(
  app: { callback(): (request: http.IncomingMessage, response: http.ServerResponse) => Promise<void> },
  { host, port, settingNames, silenceMs, tls, timeouts = TIMEOUTS }: ListenOptions,
): Promise<Listener> {
  const handle = app.callback();
  // A missing Host is left to our own guard, which says what to do.
  const options = { ...timeouts, ...tls, requireHostHeader: false };
  const server = tls ? https.createServer(options) : http.createServer(options);
  server.on(
    'request',
    (request: http.IncomingMessage, response: http.ServerResponse) => void handle(request, response),
  );
  server.on('clientError', refuseMalformed);
  server.setTimeout(silenceMs);

  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  } catch (error) {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'another program is using it' : errorCode(error);
    throw new CommandFailure(`Cannot listen on ${host}, port ${port}: ${cause}. Change ${settingNames}.`);
  }

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      const cutOff = setTimeout(() => server.closeAllConnections(), LAST_REPLIES_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweep);
      clearTimeout(cutOff);
    },
  };
}

const MALFORMED: Record<string, [status: number, description: string]> = {
  HPE_HEADER_OVERFLOW: [431, 'The headers are larger than 16 KiB. Send fewer or shorter ones.'],
  ERR_HTTP_REQUEST_TIMEOUT: [408, 'The request did not arrive in time. Send it again.'],
};

/** Node refuses these before Koa sees them, and would send no body. */
function refuseMalformed(error: Error, socket: Duplex): void {
  const code = errorCode(error) ?? '';
  const [status, error_description] = MALFORMED[code] ?? [
    400,
    'The request is not valid HTTP. Check http:// against https://, and the headers for control characters.',
  ];
  const body = JSON.stringify({ error: 'invalid_request', error_description });
  const head = `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\nConnection: close`;
  if (socket.writable && code !== 'ECONNRESET') socket.write(`${head}\r\n\r\n${body}`);
  socket.destroy();
}
