import { ASK_PATH } from '../../server/backend/ask.ts';
import type { BackendResponse, Connection } from '../../server/backend/connection.ts';
import { validationErrorsIn } from '../../server/backend/status.ts';

export const PROBE_TIMEOUT_MS = 10_000;

export const SENT = ['query', 'top_k'];

/**
 * Sends our two fields, at least one with a value that no schema takes, so that no model runs. A guarded route
 * answers 401; otherwise the 422 names each field that the backend refuses or misses.
 */
export function probeAsk(
  connection: Connection,
  token?: string,
  valid?: { query: string } | { top_k: number },
): Promise<BackendResponse> {
  return connection.send({
    method: 'POST',
    path: ASK_PATH,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query: {}, top_k: {}, ...valid }),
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
