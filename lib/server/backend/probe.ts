import type { Connection } from './connection.ts';

export const HEALTH_PATH = '/api/v1/status/health';

const PROBE_TIMEOUT_MS = 2000;
const FRESH_MS = 3000;

/** Tells whether the backend is reachable, with one request at most every few seconds however often it is asked. */
export function createProbe(connection: Connection): () => Promise<boolean> {
  let last = { at: -Infinity, reachable: Promise.resolve(false) };
  return () => {
    if (performance.now() - last.at >= FRESH_MS) {
      // Any status counts, since the route is a guess.
      const reachable = connection
        .send({ method: 'GET', path: HEALTH_PATH, timeoutMs: PROBE_TIMEOUT_MS })
        .then(
          () => true,
          () => false,
        );
      last = { at: performance.now(), reachable };
    }
    return last.reachable;
  };
}
