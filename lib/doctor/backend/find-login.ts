import type { Connection } from '../../server/backend/connection.ts';
import type { DeclaredRoute } from './openapi.ts';
import { PROBE_TIMEOUT_MS, refusedFields } from './probe.ts';

export interface LoginRoute {
  path: string;
  /** Undefined where something answers, but not as FastAPI does. */
  format?: 'form' | 'json';
  required: string[];
}

const USUAL_PATHS = ['/api/v1/auth', '/api/v1', '/api/auth', '/auth', '']
  .flatMap((prefix) => [`${prefix}/token`, `${prefix}/login`])
  .concat('/api/v1/login/access-token');
const PASSWORD = /^(password|passwd|pwd)$/i;
const SIGNS_IN = /log-?in|sign-?in|token|session|authenticate|auth\/?$/i;
/** These take a password too, and must never be sent one. */
const CHANGES_ACCOUNT = /regist|sign-?up|reset|change|create|update|delete|\{/i;

/**
 * The configured route if it signs people in, else another that does. No request here holds a username, so
 * none can count against an account.
 */
export async function findLogin(
  connection: Connection,
  configured: string,
  api: DeclaredRoute[],
): Promise<LoginRoute | undefined> {
  const declared = declaredLogins(api);
  const atConfigured =
    declared.find(({ path }) => path === configured) ?? (await probeLogin(connection, configured));
  if (atConfigured?.format) return atConfigured;

  const others = declared.filter(
    ({ path }) =>
      (SIGNS_IN.test(path) ||
        api.some((route) => route.path === path && route.fields.includes('grant_type'))) &&
      !CHANGES_ACCOUNT.test(path),
  );
  const best = others.find((route) => unsentFields(route).length === 0) ?? others[0];
  if (best) return best;
  for (const path of USUAL_PATHS.filter((each) => each !== configured)) {
    const route = await probeLogin(connection, path);
    if (route?.format) return route;
  }
  return atConfigured;
}

export function unsentFields({ required }: LoginRoute): string[] {
  return required.filter((name) => name !== 'username' && name !== 'password');
}

/** Every declared route that takes a password, whatever it does with it. */
export function declaredLogins(api: DeclaredRoute[]): LoginRoute[] {
  return api
    .filter(({ method, fields }) => method === 'POST' && fields.some((name) => PASSWORD.test(name)))
    .map(({ path, takesJson, required }) => ({ path, format: takesJson ? 'json' : 'form', required }));
}

/** To an empty form, a form route answers with its missing fields, and a JSON route that it misses the body. */
async function probeLogin(connection: Connection, path: string): Promise<LoginRoute | undefined> {
  const post = (type: string, body: string) =>
    connection.send({
      method: 'POST',
      path,
      headers: { 'Content-Type': type },
      body,
      timeoutMs: PROBE_TIMEOUT_MS,
    });

  const response = await post('application/x-www-form-urlencoded', '');
  const missing = refusedFields(response);
  if (!missing)
    return [400, 401, 403, 415, 422, 429].includes(response.status) || response.status >= 500
      ? { path, required: [] }
      : undefined;
  const format = missing.includes('body') ? 'json' : 'form';
  const required = format === 'json' ? (refusedFields(await post('application/json', '{}')) ?? []) : missing;
  return required.some((name) => PASSWORD.test(name)) ? { path, format, required } : undefined;
}
