import { z } from 'zod';
import { CallError } from '../call-error.ts';
import type { Context } from '../http/context.ts';
import { Refusal } from '../http/refusal.ts';
import type { Storage } from '../store/store.ts';
import type { AuditEvent } from '../telemetry/audit.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { notAnswered, refusedByBackend, unusableToken } from './login-failures.ts';
import { queueLogins } from './login-queue.ts';
import { type SendLogin, throttleLogins } from './login-throttle.ts';
import type { VerifiedCaller, VerifyToken } from './verify-token.ts';

// A phone's keyboard adds a space after a word. A password may really end in one.
const account = z.object({
  username: z.string().trim().min(1).max(256),
  password: z.string().min(1).max(1024),
});

/** Resolves to the caller whose password it is, or throws a Refusal. A body that cannot be read is audited too. */
export type SignIn = (
  ctx: Context,
  readFields: () => Promise<unknown>,
  asker?: Pick<AuditEvent, 'client' | 'returnsTo'>,
) => Promise<VerifiedCaller>;

/** `/login` and the browser's form share this, and so one parser, throttle and audit. No password or token is kept. */
export function createSignIn(
  send: SendLogin,
  verify: VerifyToken,
  storage: Storage,
  { audit, strangers }: Telemetry,
): SignIn {
  // A try is counted only in its turn, or a crowd with right passwords would look like failures.
  const sendInTurn = queueLogins(throttleLogins(send, storage));

  async function askBackend(ctx: Context, fields: unknown): Promise<VerifiedCaller> {
    const given = account.safeParse(fields).data;
    if (!given) {
      throw new Refusal(
        400,
        'invalid_request',
        'Send "username" and "password", as text of 1 to 256 and 1 to 1024 characters.',
      );
    }
    const { address, requestId } = ctx.state;
    const result = await sendInTurn({ ...given, address, requestId }, ctx.req.socket).catch(
      (error: unknown) => {
        throw error instanceof CallError ? notAnswered(error) : error;
      },
    );
    if (result.kind !== 'token') throw refusedByBackend(result);
    const caller = verify(result.token);
    if ('fault' in caller) throw unusableToken(caller);
    return caller;
  }

  return async (ctx, readFields, asker) => {
    const { requestId, address } = ctx.state;
    const line = { event: 'login', requestId, address, ...asker } as const;
    let caller: VerifiedCaller;
    try {
      caller = await askBackend(ctx, await readFields());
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
