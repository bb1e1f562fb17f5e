import { hash } from 'node:crypto';
import jwt from 'jsonwebtoken';
import type { Caller } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import { verificationKey } from '../config/verification-key.ts';
import { errorMessage } from '../../errors.ts';

export const CLOCK_SKEW_S = 30;

/** The caller that a token stands for, or why it stands for none, in words that quote nothing of the token. */
export type VerifyToken = (
  token: string,
) => (Required<Pick<Caller, 'credential'>> & Caller) | { fault: string };

const FAULTS: [pattern: RegExp, fault: string][] = [
  [/^jwt expired/, 'The token has expired. Sign in again.'],
  [
    /^jwt not active/,
    'The token is not valid yet. Ask the operator to check the clocks of sidecar and backend.',
  ],
  [
    /^invalid signature/,
    "The token's signature is wrong. Sign in again; if that fails too, the operator should compare JWT_SECRET with the backend's.",
  ],
  [
    /^invalid algorithm|^jwt signature is required/,
    'The token is not signed with the algorithm in JWT_ALGORITHM.',
  ],
  [/^jwt issuer/, "The token's issuer is not the one in JWT_ISSUER."],
  [/^jwt audience/, "The token's audience is not the one in JWT_AUDIENCE."],
];

export function createVerifyToken(settings: Settings): VerifyToken {
  const key = verificationKey(settings);
  const options = {
    algorithms: [settings.JWT_ALGORITHM],
    issuer: settings.JWT_ISSUER,
    audience: settings.JWT_AUDIENCE,
    clockTolerance: CLOCK_SKEW_S,
  };

  return (token) => {
    let claims: string | Record<string, unknown>;
    try {
      claims = jwt.verify(token, key, options);
    } catch (error) {
      const known = FAULTS.find(([pattern]) => pattern.test(errorMessage(error)));
      return {
        fault: known?.[1] ?? 'The token is not a well-formed JWT. Sign in, and send the whole token.',
      };
    }
    if (typeof claims === 'string' || typeof claims.exp !== 'number' || !Number.isFinite(claims.exp)) {
      return { fault: 'The token has no exp claim, and one that never expires is not accepted.' };
    }

    const [issuer, role] = [nameIn(claims.iss), nameIn(claims.role)];
    const user =
      nameIn(claims.sub) ??
      nameIn(claims.user_id) ??
      nameIn(claims.username) ??
      `token:${hash('sha256', token).slice(0, 32)}`;
    const issuedAt = typeof claims.iat === 'number' ? claims.iat : 0;
    return {
      id: callerId([issuer, role, user]),
      user,
      role,
      issuer,
      credential: { token, issuedAt, expiresAt: claims.exp },
    };
  };
}

export function callerId(identity: (string | undefined)[]): string {
  return hash('sha256', JSON.stringify(identity), 'base64url').slice(0, 24);
}

function nameIn(claim: unknown): string | undefined {
  // Past 2^53, JSON rounds different users' numbers to one.
  if (Number.isSafeInteger(claim)) return String(claim);
  return typeof claim === 'string' && claim !== '' ? claim : undefined;
}
