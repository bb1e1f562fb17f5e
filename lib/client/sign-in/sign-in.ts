import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { parseJson } from '../../text/json.ts';
import { refusal } from '../link/refusal.ts';
import { request } from '../link/request.ts';
import type { Route } from '../link/route.ts';

const SIGN_IN_DEADLINE_MS = 30_000;

/** What a header can carry. */
export const TOKEN_SHAPE = /^[!-~]+$/;

const grantSchema = z.object({
  access_token: z.string().regex(TOKEN_SHAPE),
  expires_in: z.number().nonnegative().max(1e10).optional().catch(undefined),
});

export interface Account {
  username: string;
  password: string;
}

export interface Grant {
  token: string;
  /** By this PC's clock, which need not agree with the server's. */
  expiresAt: number | undefined;
}

/** Trades a password for a token at `/login`, in one attempt. Throws SidecarFailure, with the sidecar's code. */
export async function signIn(route: Route, account: Account): Promise<Grant> {
  const sentAt = Date.now();
  const reply = await request(route, new URL('../login', route.url), {
    body: account,
    headers: { Accept: 'application/json' },
    signal: AbortSignal.timeout(SIGN_IN_DEADLINE_MS),
  });
  const body = parseJson(await text(reply.body));
  const grant = reply.status === 200 ? grantSchema.safeParse(body).data : undefined;
  if (!grant) throw refusal(route, reply, body);
  const { access_token: token, expires_in: seconds } = grant;
  return { token, expiresAt: seconds === undefined ? undefined : sentAt + seconds * 1000 };
}
