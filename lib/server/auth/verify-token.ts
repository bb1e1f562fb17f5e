import jwt from 'jsonwebtoken';
import type { Caller, Credential } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import { verificationKey } from '../config/verification-key.ts';
import { identityIn } from './identity.ts';

export const CLOCK_SKEW_S = 30;

const FAULTS = {
  malformed: 'The token is not a well-formed JWT. Sign in, and send the whole token.',
  algorithm: 'The token is not signed with the algorithm in JWT_ALGORITHM.',
  signature:
    "The token's signature is wrong. Sign in again; if that fails too, the operator should compare JWT_SECRET with the backend's.",
  endless: 'The token has no exp claim, and one that never expires is not accepted.',
  expired: 'The token has expired. Sign in again.',
  early: 'The token is not valid yet. Ask the operator to check the clocks of sidecar and backend.',
  issuer: "The token's issuer is not the one in JWT_ISSUER.",
  audience: "The token's audience is not the one in JWT_AUDIENCE.",
  unexpected_audience:
    "The token has an aud claim, so it may be meant for another use. If the backend's sign-in gives such tokens, the operator should set JWT_AUDIENCE to that aud.",
  type: "The token's type claim says that it is no access token. Sign in, and send the access token. If it is one, the operator should add its type to JWT_ACCESS_TYPES.",
};

const TYPE_CLAIMS = ['type', 'typ', 'token_type', 'tokenType', 'token_use', 'purpose'];

/** What the claims say that the token is. `refresh: true` is a type too. */
export function typesIn(claims: jwt.JwtPayload): unknown[] {
  const types: unknown[] = TYPE_CLAIMS.map((name): unknown => claims[name]).filter((type) => type != null);
  return claims.refresh === true ? ['refresh', ...types] : types;
}

/** Why a token stands for nobody: `cause` for code, and `fault` in words that quote nothing of the token. */
export interface TokenFault {
  cause: keyof typeof FAULTS;
  fault: string;
}

export type VerifiedCaller = Caller & { credential: Credential };

export type VerifyToken = (token: string) => VerifiedCaller | TokenFault;

export function createVerifyToken(settings: Settings): VerifyToken {
  const { JWT_ALGORITHM, JWT_ISSUER, JWT_AUDIENCE, JWT_ACCESS_TYPES } = settings;
  const key = verificationKey(settings);
  const isAccess = (type: unknown) =>
    typeof type === 'string' && JWT_ACCESS_TYPES.includes(type.toLowerCase());

  // The library has one error class for most faults, so those are told apart here, before and after it.
  return (token) => {
    const { header, payload: claims } = decode(token) ?? {};
    if (!header) return refuse('malformed');
    if (header.alg !== JWT_ALGORITHM) return refuse('algorithm');
    if (typeof claims !== 'object' || typeof claims?.exp !== 'number' || !Number.isFinite(claims.exp)) {
      return refuse('endless');
    }
    try {
      jwt.verify(token, key, { algorithms: [JWT_ALGORITHM], clockTolerance: CLOCK_SKEW_S });
    } catch (error) {
      if (error instanceof jwt.TokenExpiredError) return refuse('expired');
      return refuse(error instanceof jwt.NotBeforeError ? 'early' : 'signature');
    }
    if (JWT_AUDIENCE && ![claims.aud].flat().includes(JWT_AUDIENCE)) return refuse('audience');
    if (!JWT_AUDIENCE && 'aud' in claims) return refuse('unexpected_audience');
    if (JWT_ISSUER && claims.iss !== JWT_ISSUER) return refuse('issuer');
    if (!typesIn(claims).every(isAccess)) return refuse('type');

    const issuedAt = typeof claims.iat === 'number' ? claims.iat : 0;
    return { ...identityIn(token), credential: { token, issuedAt, expiresAt: claims.exp } };
  };
}

function refuse(cause: TokenFault['cause']): TokenFault {
  return { cause, fault: FAULTS[cause] };
}

function decode(token: string): jwt.Jwt | null {
  try {
    return jwt.decode(token, { complete: true });
  } catch {
    return null;
  }
}
