import type { Context, Guard } from '../http/context.ts';
import { Refusal } from '../http/refusal.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { keyOf } from './identity.ts';
import type { RefusedTokens } from './refused-tokens.ts';
import type { TokenFault, VerifiedCaller } from './verify-token.ts';

const MISSING = 'No token was sent. Sign in, and send the header "Authorization: Bearer TOKEN".';
const UNFILLED =
  "The Authorization header holds no token: the client's variable was not filled in. Set it, and restart the client.";
const REFUSED =
  'The regulation service refused this token. Sign in again; if that fails too, ask the operator whether the account is disabled.';
const PLACEHOLDER = /^$|^(\$|%|<|\{\{)|^(undefined|null)$/;

type Verdict = VerifiedCaller | { fault: string; cause?: TokenFault['cause'] };

export type Identify = (token: string) => Verdict | Promise<Verdict>;

export interface TokenCheck {
  identify: Identify;
  /** With browser sign-in: the document from which a refused client starts it. */
  resourceMetadataFor?: (ctx: Context) => string;
}

/** Finds the caller that the request's token stands for, before the protocol sees anything. */
export function authenticate(
  { identify, resourceMetadataFor }: TokenCheck,
  refusedTokens: RefusedTokens,
  { strangers, metrics }: Telemetry,
): Guard {
  async function judge(token: string | undefined): Promise<Verdict> {
    if (token === undefined) return { fault: MISSING };
    if (PLACEHOLDER.test(token)) return { fault: UNFILLED };
    const verdict = await identify(token);
    if ('fault' in verdict) return verdict;
    return (await refusedTokens.has(verdict.credential.token)) ? { fault: REFUSED } : verdict;
  }

  return async (ctx, next) => {
    const token = bearerToken(ctx);
    const verdict = await judge(token);
    if (!('fault' in verdict)) {
      ctx.state.caller = verdict;
      return next();
    }
    const { requestId, address } = ctx.state;
    strangers.record({ event: 'unauthorized', outcome: 'unauthorized', requestId, address });
    metrics.unauthorized();
    const challenge = [
      token !== undefined && 'error="invalid_token"',
      resourceMetadataFor && `resource_metadata="${resourceMetadataFor(ctx)}"`,
    ];
    ctx.set('WWW-Authenticate', `Bearer ${challenge.filter(Boolean).join(', ')}`.trim());
    // Only the backend can have signed a token from the future, so it is no stranger's way into the log.
    const detail = verdict.cause === 'early' ? verdict.fault : undefined;
    throw new Refusal(401, 'invalid_token', verdict.fault, { detail });
  };
}

/** With auth off, a caller is an address. A token is still forwarded, since the backend may want one. */
export const admitAnyone: Guard = (ctx, next) => {
  const { address } = ctx.state;
  const token = bearerToken(ctx) ?? '';
  const credential = /^[\w.~+/=-]+$/.test(token) ? { token, issuedAt: 0, expiresAt: 0 } : undefined;
  const id = keyOf([address]);
  // The backend may tell tokens apart that we cannot read.
  const grant = credential ? keyOf([address, token]) : id;
  ctx.state.caller = { id, grant, user: address, named: false, credential };
  return next();
};

// People paste a bare token, or "Bearer x" into a field that adds the word again.
function bearerToken(ctx: Context): string | undefined {
  return ctx.headers.authorization?.replace(/^(bearer(\s+|$))+/i, '');
}
