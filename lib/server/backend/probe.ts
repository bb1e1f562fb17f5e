import type { Connection } from './connection.ts';

// No route: the backend's router answers 404 at once. Its health route asks five other services, and can be slow.
const PROBE_PATH = '/api/v1/';
const PROBE_TIMEOUT_MS = 2000;
const FRESH_MS = 3000;
/** What a proxy answers for a backend that is gone. */
const GONE = [502, 503, 504];

/** Tells whether the backend is reachable, with one request at most every few seconds however often it is asked. */
export function createProbe(connection: Connection): () => Promise<boolean> {
  let last = { at: -Infinity, reachable: Promise.resolve(false) };
  return () => {
    if (performance.now() - last.at >= FRESH_MS) {
      const reachable = connection
        .send({ method: 'GET', path: PROBE_PATH, timeoutMs: PROBE_TIMEOUT_MS })
        .then(
          ({ status }) => !GONE.includes(status),
          () => false,
        );
      last = { at: performance.now(), reachable };
    }
    return last.reachable;
  };
}
