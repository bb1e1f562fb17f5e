import http from 'node:http';
import https from 'node:https';
import type { Duplex } from 'node:stream';
import { createSecureContext, rootCertificates } from 'node:tls';

// Under 5 s even after the retries of a refused connection.
const CONNECT_TIMEOUT_MS = 3400;
const LAST_LOOK_MS = 100;

type Socket = Duplex | null | undefined;

class HttpAgent extends http.Agent {
  override createConnection(...args: Parameters<http.Agent['createConnection']>): Socket {
    return requireAccepted(super.createConnection(...args), 'connect');
  }
}

class HttpsAgent extends https.Agent {
  override createConnection(...args: Parameters<https.Agent['createConnection']>): Socket {
    return requireAccepted(super.createConnection(...args), 'secureConnect');
  }
}

/** Agents that soon give up on a backend that does not accept the connection. */
export function createAgents(companyCa?: string): { httpAgent: http.Agent; httpsAgent: https.Agent } {
  // Built once, since reading the trusted certificates costs many times as much as a call.
  const secureContext = createSecureContext({ ca: companyCa && [...rootCertificates, companyCa] });
  // uvicorn drops sockets unannounced, and a new one costs nothing beside an LLM call.
  return {
    httpAgent: new HttpAgent({ keepAlive: false }),
    httpsAgent: new HttpsAgent({ keepAlive: false, secureContext }),
  };
}

/** Gives up on a socket that does not report `event` in time. */
function requireAccepted(socket: Socket, event: 'connect' | 'secureConnect'): Socket {
  const giveUp = (): void => {
    socket?.destroy(Object.assign(new Error('connect timed out'), { code: 'ETIMEDOUT' }));
  };
  // If it was we who stalled, timers run before we hear that the backend accepted long ago.
  let timer = setTimeout(() => (timer = setTimeout(giveUp, LAST_LOOK_MS)), CONNECT_TIMEOUT_MS);
  const cancel = (): void => clearTimeout(timer);
  return socket?.on(event, cancel).on('close', cancel);
}
