import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Context, Guard } from '../http/context.ts';
import { Refusal } from '../http/refusal.ts';
import { callerId, type VerifyToken } from './verify-token.ts';

const MISSING = 'No token was sent. Sign in, and send the header "Authorization: Bearer TOKEN".';
const UNFILLED =
  "The Authorization header holds no token: the client's variable was not filled in. Set it, and restart the client.";
const PLACEHOLDER = /^$|^(\$|%|<|\{\{)|^(undefined|null)$/;

/** Verifies the backend's JWT before the protocol sees anything. */
export function authenticate(verify: VerifyToken, { strangers, metrics }: Telemetry): Guard {
  return (ctx, next) => {
    const token = bearerToken(ctx);
    const verdict =
      token === undefined
        ? { fault: MISSING }
        : PLACEHOLDER.test(token)
          ? { fault: UNFILLED }
          : verify(token);
    if (!('fault' in verdict)) {
      ctx.state.caller = verdict;
      return next();
    }
    const { requestId, address } = ctx.state;
    strangers.record({ event: 'unauthorized', outcome: 'unauthorized', requestId, address });
    metrics.unauthorized();
    ctx.set('WWW-Authenticate', token === undefined ? 'Bearer' : 'Bearer error="invalid_token"');
    throw new Refusal(401, 'invalid_token', verdict.fault);
  };
}

/** With auth off, a caller is an address. A token is still forwarded, since the backend may want one. */
export const admitAnyone: Guard = (ctx, next) => {
  const { address } = ctx.state;
  const token = bearerToken(ctx) ?? '';
  const credential = /^[\w.~+/=-]+$/.test(token) ? { token, issuedAt: 0, expiresAt: 0 } : undefined;
  ctx.state.caller = { id: callerId([address]), user: address, named: false, credential };
  return next();
};

// People paste a bare token, or "Bearer x" into a field that adds the word again.
function bearerToken(ctx: Context): string | undefined {
  return ctx.headers.authorization?.replace(/^(bearer(\s+|$))+/i, '');
}
