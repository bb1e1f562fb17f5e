import { z } from 'zod';
import type { Settings } from '../config/settings.ts';
import { parseJson } from '../../text/json.ts';
import type { Connection } from './connection.ts';
import { retryAfterSeconds } from './status.ts';

const LOGIN_TIMEOUT_MS = 15_000;

export type LoginResult =
  | { kind: 'token'; token: string }
  | { kind: 'wrong_password' | 'forbidden' | 'wrong_route' | 'failed'; status: number }
  | { kind: 'throttled'; status: number; retryAfterS?: number };

export interface LoginRequest {
  username: string;
  password: string;
  requestId?: string;
  /** The user's, so that the backend's own throttle does not take everyone for one. */
  address?: string;
}

const token = z.string().min(1);
const tokenReply = z.union([
  z.object({ access_token: token }).transform((reply) => reply.access_token),
  z.object({ token }).transform((reply) => reply.token),
]);

/** Passes a sign-in to the backend's own route. No text of the reply is kept: a 422 echoes the password. */
export async function login(
  connection: Connection,
  settings: Pick<Settings, 'BACKEND_LOGIN_PATH' | 'BACKEND_LOGIN_FORMAT'>,
  { username, password, requestId, address }: LoginRequest,
): Promise<LoginResult> {
  const asJson = settings.BACKEND_LOGIN_FORMAT === 'json';
  const response = await connection.send({
    method: 'POST',
    path: settings.BACKEND_LOGIN_PATH,
    headers: {
      'Content-Type': asJson ? 'application/json' : 'application/x-www-form-urlencoded',
      ...(requestId && { 'X-Request-Id': requestId }),
      ...(address && { 'X-Forwarded-For': address }),
    },
    body: asJson
      ? JSON.stringify({ username, password })
      : new URLSearchParams({ username, password }).toString(),
    timeoutMs: LOGIN_TIMEOUT_MS,
  });

  const { status, body } = response;
  const reply = status < 300 ? tokenReply.safeParse(parseJson(body)) : undefined;
  if (reply?.success) return { kind: 'token', token: reply.data };
  // FastAPI's own tutorial answers a wrong password with 400.
  if (status === 400 || status === 401) return { kind: 'wrong_password', status };
  if (status === 403 || status === 423) return { kind: 'forbidden', status };
  if (status === 429) return { kind: 'throttled', status, retryAfterS: retryAfterSeconds(response) };
  return { kind: status >= 500 ? 'failed' : 'wrong_route', status };
}
