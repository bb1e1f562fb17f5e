import { z } from 'zod';
import type { LoginResult } from '../backend/login.ts';
import type { Caller } from '../caller.ts';
import { CallError } from '../call-error.ts';
import type { Storage } from '../store/store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Context, Guard } from '../http/context.ts';
import { type SendLogin, throttleLogins } from './login-throttle.ts';
import { readJson } from '../http/read-json.ts';
import { Refusal } from '../http/refusal.ts';
import type { VerifyToken } from './verify-token.ts';

const signIn = z.object({ username: z.string().min(1).max(256), password: z.string().min(1).max(1024) });

export const loginDisabled: Guard = () => {
  throw new Refusal(
    404,
    'login_disabled',
    'This server offers no sign-in. Use a token from the backend, if it asks for one.',
  );
};

/** Trades a username and password for the backend's token. Nothing of either is kept. */
export function login(
  send: SendLogin,
  verify: VerifyToken,
  storage: Storage,
  { audit, strangers }: Telemetry,
): Guard {
  const sendInTurn = throttleLogins(send, storage);

  async function signInAs(ctx: Context): Promise<Caller> {
    const { address, requestId } = ctx.state;
    const request = signIn.safeParse(await readJson(ctx)).data;
    if (!request)
      throw new Refusal(
        400,
        'invalid_request',
        'Send {"username": "…", "password": "…"}, both non-empty text.',
      );
    const result = await sendInTurn(address, { ...request, requestId }).catch((error: unknown) => {
      throw error instanceof CallError ? new Refusal(502, 'backend_unreachable', error.message) : error;
    });
    if (result.kind !== 'token') throw refusalOf(result);
    const caller = verify(result.token);
    if ('fault' in caller) {
      const advice =
        'The password is right, but the sidecar cannot verify the token. Ask the operator to run `doctor`.';
      throw new Refusal(502, 'token_not_verified', `${advice} ${caller.fault}`);
    }
    const expires_in = Math.max(0, Math.floor(caller.credential.expiresAt - Date.now() / 1000));
    ctx.set('Cache-Control', 'no-store');
    ctx.body = { access_token: result.token, token_type: 'bearer', expires_in };
    return caller;
  }

  return async (ctx) => {
    const line = { event: 'login', requestId: ctx.state.requestId, address: ctx.state.address } as const;
    // A failure's line has no username: people type their password into that field.
    const caller = await signInAs(ctx).catch((error: unknown) => {
      strangers.record({ ...line, outcome: error instanceof Refusal ? error.code : 'server_error' });
      throw error;
    });
    if (!audit.record({ ...line, outcome: 'ok', caller })) {
      throw new Refusal(503, 'audit_failed', 'The audit log cannot be written. Ask the operator to fix it.');
    }
  };
}

function refusalOf({ kind, status }: Exclude<LoginResult, { kind: 'token' }>): Refusal {
  switch (kind) {
    case 'wrong_password':
      return new Refusal(401, 'invalid_credentials', 'Wrong username or password.');
    case 'throttled':
      return new Refusal(
        429,
        'too_many_attempts',
        'The backend is refusing sign-ins for now. Try again later.',
      );
    case 'failed':
      return new Refusal(
        502,
        'backend_error',
        `The backend's login failed (HTTP ${status}). Try again, or tell the operator.`,
      );
    case 'wrong_route':
      return new Refusal(
        502,
        'login_route_not_found',
        `The backend's login route is not where the settings say (HTTP ${status}). Ask the operator to run \`doctor\`, which finds BACKEND_LOGIN_PATH and BACKEND_LOGIN_FORMAT.`,
      );
  }
}
