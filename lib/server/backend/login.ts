import { z } from 'zod';
import type { Settings } from '../config/settings.ts';
import { parseJson } from '../../text/json.ts';
import type { Connection } from './connection.ts';

const LOGIN_TIMEOUT_MS = 15_000;

export type LoginResult =
  | { kind: 'token'; token: string }
  | { kind: 'wrong_password' | 'wrong_route' | 'throttled' | 'failed'; status: number };

const token = z.string().min(1);
const tokenReply = z.union([
  z.object({ access_token: token }).transform((reply) => reply.access_token),
  z.object({ token }).transform((reply) => reply.token),
]);

/** Passes a sign-in to the backend's own route. No text of the reply is kept: a 422 echoes the password. */
export async function login(
  connection: Connection,
  settings: Pick<Settings, 'BACKEND_LOGIN_PATH' | 'BACKEND_LOGIN_FORMAT'>,
  { username, password, requestId }: { username: string; password: string; requestId?: string },
): Promise<LoginResult> {
  const asJson = settings.BACKEND_LOGIN_FORMAT === 'json';
  const { status, body } = await connection.send({
    method: 'POST',
    path: settings.BACKEND_LOGIN_PATH,
    headers: {
      'Content-Type': asJson ? 'application/json' : 'application/x-www-form-urlencoded',
      ...(requestId && { 'X-Request-Id': requestId }),
    },
    body: asJson
      ? JSON.stringify({ username, password })
      : new URLSearchParams({ username, password }).toString(),
    timeoutMs: LOGIN_TIMEOUT_MS,
  });

  const reply = status < 300 ? tokenReply.safeParse(parseJson(body)) : undefined;
  if (reply?.success) return { kind: 'token', token: reply.data };
  // FastAPI's own tutorial answers a wrong password with 400.
  if ([400, 401, 403].includes(status)) return { kind: 'wrong_password', status };
  if (status === 429) return { kind: 'throttled', status };
  return { kind: status >= 500 ? 'failed' : 'wrong_route', status };
}
