import http from 'node:http';
import net from 'node:net';
import tls from 'node:tls';

// Under 5 s even after the retries of a refused connection.
const CONNECT_TIMEOUT_MS = 3400;
const LAST_LOOK_MS = 100;

/** Like `http.request`, but only ever to the backend: it follows no redirect and uses no proxy. */
export type OpenRequest = (
  options: Pick<http.RequestOptions, 'method' | 'path' | 'headers'>,
  onResponse: (response: http.IncomingMessage) => void,
) => http.ClientRequest;

export function createOpenRequest(baseUrl: string, companyCa: string | undefined): OpenRequest {
  const url = new URL(baseUrl);
  const secure = url.protocol === 'https:';
  const defaultPort = secure ? 443 : 80;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port || defaultPort);
  // Not net.connect: a socket built from options leaves garbage in V8's old heap.
  const createConnection = secure
    ? secureConnector(host, port, companyCa)
    : () => requireAccepted(new net.Socket().connect(port, host), 'connect');

  // No agent, so no pool: uvicorn drops idle sockets unannounced, and a new one costs nothing beside an LLM call.
  return ({ method, path, headers }, onResponse) =>
    http.request({ host, port, defaultPort, method, path, headers, createConnection }, onResponse);
}

function secureConnector(host: string, port: number, companyCa: string | undefined): () => net.Socket {
  const servername = net.isIP(host) ? undefined : host;
  // Built once, since reading the trusted certificates costs many times as much as a call.
  const secureContext = tls.createSecureContext({ ca: companyCa && [...tls.rootCertificates, companyCa] });
  return () => requireAccepted(tls.connect({ host, port, servername, secureContext }), 'secureConnect');
}

/** Gives up on a socket that does not report `event` in time. */
function requireAccepted(socket: net.Socket, event: 'connect' | 'secureConnect'): net.Socket {
  const giveUp = (): void => {
    socket.destroy(Object.assign(new Error('connect timed out'), { code: 'ETIMEDOUT' }));
  };
  // If it was we who stalled, timers run before we hear that the backend accepted long ago.
  let timer = setTimeout(() => (timer = setTimeout(giveUp, LAST_LOOK_MS)), CONNECT_TIMEOUT_MS);
  const cancel = (): void => clearTimeout(timer);
  return socket.on(event, cancel).on('close', cancel);
}
