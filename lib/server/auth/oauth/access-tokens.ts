import { z } from 'zod';
import type { Identify } from '../authenticate.ts';
import type { VerifyToken } from '../verify-token.ts';
import { createSeal, looksSealed, type Seal, type SealFault } from './seal.ts';

const claims = z.object({ jwt: z.string() });

/** An access token is the backend's JWT, sealed, and ends when that does. */
export type AccessTokens = Seal<z.infer<typeof claims>>;

const FAULTS: Record<SealFault, string> = {
  other_kind: 'This is not an access token. A code must first be exchanged for one at the token endpoint.',
  other_version: 'The token is from another version of this server. Sign in again.',
  other_audience: 'The token was issued for another address. Sign in again.',
  expired: 'The token has expired. Sign in again.',
  damaged: "The token was changed, or the server's secret was. Sign in again.",
};

export function createAccessTokens(secret: string, audience: string): AccessTokens {
  return createSeal({ kind: 'access_token', claims, secret, audience });
}

/** Takes our tokens and the backend's. The same JWT is verified in the end, so a user is one caller by either way. */
export function identifyEither(tokens: AccessTokens, verify: VerifyToken): Identify {
  return async (token) => {
    if (!looksSealed(token)) return verify(token);
    const opened = await tokens.open(token);
    return 'fault' in opened ? { fault: FAULTS[opened.fault] } : verify(opened.claims.jwt);
  };
}
