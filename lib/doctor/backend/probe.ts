import { ASK_PATH } from '../../server/backend/ask.ts';
import type { BackendResponse, Connection } from '../../server/backend/connection.ts';
import { validationErrorsIn } from '../../server/backend/status.ts';

export const PROBE_TIMEOUT_MS = 10_000;

/**
 * Sends our two fields with values that no schema takes, so that no model runs. A guarded route answers 401;
 * otherwise the 422 names each field that the backend knows or misses.
 */
export function probeAsk(connection: Connection, token?: string): Promise<BackendResponse> {
  return connection.send({
    method: 'POST',
    path: ASK_PATH,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query: {}, top_k: {} }),
    timeoutMs: PROBE_TIMEOUT_MS,
  });
}

/** Older FastAPI answers a missing token with 403. */
export function wantsToken({ status }: BackendResponse): boolean {
  return status === 401 || status === 403;
}

/** The fields that a FastAPI 422 names, with `body` for the body as a whole. Undefined for any other reply. */
export function refusedFields({ status, body }: BackendResponse): string[] | undefined {
  const errors = status === 422 ? validationErrorsIn(body) : [];
  const names = errors.map(({ loc: [place, name] }) =>
    place === 'body' ? String(name ?? place) : `${name} (${place} parameter)`,
  );
  return names.length > 0 ? [...new Set(names)] : undefined;
}
