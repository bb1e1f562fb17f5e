import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Caller, Credential } from '../caller.ts';
import type { VerifyToken } from './verify-token.ts';

const MAX_TOKENS = 1000;

/** All that verifying found out, but never the token. */
type Verdict = Omit<Caller, 'credential'> & Omit<Credential, 'token'>;

/** A client sends one token for hours, so a good one is verified once, and then known by its hash until it expires. */
export function rememberTokens(verify: VerifyToken): VerifyToken {
  const verdicts = new LRUCache<string, Verdict>({ max: MAX_TOKENS });

  return (token) => {
    const key = hash('sha256', token, 'base64url');
    const known = verdicts.get(key);
    if (known && Date.now() < known.expiresAt * 1000) {
      const { id, user, role, issuer, issuedAt, expiresAt } = known;
      return { id, user, role, issuer, credential: { token, issuedAt, expiresAt } };
    }

    const caller = verify(token);
    if ('fault' in caller) return caller;
    const { id, user, role, issuer, credential } = caller;
    const { issuedAt, expiresAt } = credential;
    verdicts.set(key, { id, user, role, issuer, issuedAt, expiresAt });
    return caller;
  };
}
