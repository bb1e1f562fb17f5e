import { z } from 'zod';
import type { CallError } from '../call-error.ts';
import { parseJson } from '../../text/json.ts';
import type { BackendResponse } from './connection.ts';
import { asOutage, backendError, overloaded, requestRefused, tokenRefused } from './failures.ts';

// `input` and `msg` are left out: they echo what the user typed.
const validationErrors = z.object({
  detail: z.array(z.object({ loc: z.array(z.union([z.string(), z.number()])), type: z.string().optional() })),
});

/** The failure that a status other than 2xx stands for. The body may echo the question, so none of its text is kept. */
export function failureOf(response: BackendResponse, setting = 'BACKEND_URL'): CallError {
  const { status, body } = response;
  if (status === 422) return requestRefused(`HTTP 422${refusedFields(body)}`);
  const detail = `HTTP ${status}`;
  // Older FastAPI answers a missing token with 403.
  if (status === 401 || status === 403) return tokenRefused(detail);
  if (status === 429) return overloaded(retryAfterSeconds(response), detail);
  // What a proxy answers while the backend restarts.
  if (status === 502) return asOutage(backendError(detail));
  if (status === 503) return asOutage(overloaded(retryAfterSeconds(response), detail));
  if (status >= 500) return backendError(detail);
  if (status < 400) return requestRefused(`HTTP ${status}, a redirect, which is never followed`);
  if (status === 404 || status === 405) return requestRefused(`HTTP ${status}: ${setting} may be wrong`);
  return requestRefused(detail);
}

export function retryAfterSeconds({ headers }: BackendResponse): number | undefined {
  const value = headers['retry-after'];
  if (typeof value !== 'string') return undefined;
  const seconds = /^\d+(\.\d+)?$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return Number.isFinite(seconds) ? Math.max(0, seconds) : undefined;
}

/** What the body of a FastAPI 422 lists; nothing for any other body. */
export function validationErrorsIn(body: Buffer): z.infer<typeof validationErrors>['detail'] {
  return validationErrors.safeParse(parseJson(body)).data?.detail ?? [];
}

/** Only our own fields are named: any other `loc` may hold the user's words. */
function refusedFields(body: Buffer): string {
  return validationErrorsIn(body)
    .map(
      ({ loc, type = 'invalid' }) =>
        `, ${loc.find((part) => part === 'query' || part === 'top_k') ?? 'body'}: ${type}`,
    )
    .filter((field) => /^[\w,.: ]{1,60}$/.test(field))
    .slice(0, 3)
    .join('');
}
