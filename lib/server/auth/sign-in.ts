import { z } from 'zod';
import type { LoginResult } from '../backend/login.ts';
import { CallError } from '../call-error.ts';
import type { Context, State } from '../http/context.ts';
import { Refusal } from '../http/refusal.ts';
import type { Storage } from '../store/store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type SendLogin, throttleLogins } from './login-throttle.ts';
import type { VerifiedCaller, VerifyToken } from './verify-token.ts';

const account = z.object({ username: z.string().min(1).max(256), password: z.string().min(1).max(1024) });

type Account = z.infer<typeof account>;

/** Resolves to the caller whose password it is, or throws a Refusal. A body that cannot be read is audited too. */
export type SignIn = (ctx: Context, readAccount: () => Promise<Account>) => Promise<VerifiedCaller>;

export function parseAccount(body: unknown, advice: string): Account {
  const parsed = account.safeParse(body).data;
  if (!parsed) throw new Refusal(400, 'invalid_request', advice);
  return parsed;
}

/** `/login` and the browser's form share this, and so one throttle and one audit. No password or token is kept. */
export function createSignIn(
  send: SendLogin,
  verify: VerifyToken,
  storage: Storage,
  { audit, strangers }: Telemetry,
): SignIn {
  const sendInTurn = throttleLogins(send, storage);

  async function askBackend({ address, requestId }: State, given: Account): Promise<VerifiedCaller> {
    const result = await sendInTurn(address, { ...given, requestId }).catch((error: unknown) => {
      throw error instanceof CallError ? new Refusal(502, 'backend_unreachable', error.message) : error;
    });
    if (result.kind !== 'token') throw refusalOf(result);
    const caller = verify(result.token);
    if ('fault' in caller) {
      const advice =
        'The password is right, but the sidecar cannot verify the token. Ask the operator to run `doctor`.';
      throw new Refusal(502, 'token_not_verified', `${advice} ${caller.fault}`);
    }
    return caller;
  }

  return async ({ state }, readAccount) => {
    const line = { event: 'login', requestId: state.requestId, address: state.address } as const;
    let caller: VerifiedCaller;
    try {
      caller = await askBackend(state, await readAccount());
    } catch (error) {
      // A failure's line has no username: people type their password into that field.
      strangers.record({ ...line, outcome: error instanceof Refusal ? error.code : 'server_error' });
      throw error;
    }
    if (!audit.record({ ...line, outcome: 'ok', caller })) {
      throw new Refusal(503, 'audit_failed', 'The audit log cannot be written. Ask the operator to fix it.');
    }
    return caller;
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
