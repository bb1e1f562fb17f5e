import { hkdfSync } from 'node:crypto';
import { decodeProtectedHeader, EncryptJWT, errors, jwtDecrypt } from 'jose';
import type { z } from 'zod';

const VERSION = 1;

/** `damaged` is also what a changed secret looks like. */
export type SealFault = 'other_kind' | 'other_version' | 'other_audience' | 'expired' | 'damaged';

/** Encrypts claims into a JWE that only a sidecar with the same secret and address can open. */
export interface Seal<Claims> {
  seal(claims: Claims, expiresAt: Date): Promise<string>;
  open(sealed: string): Promise<{ claims: Claims; expiresAt: Date } | { fault: SealFault }>;
}

interface SealSpec<Claims> {
  /** Each kind has a key of its own. */
  kind: string;
  claims: z.ZodType<Claims>;
  secret: string;
  audience: string;
}

/** A JWE has five parts, and the backend's JWT three. */
export function looksSealed(token: string): boolean {
  return token.split('.').length === 5;
}

export function createSeal<Claims extends Record<string, unknown>>(spec: SealSpec<Claims>): Seal<Claims> {
  const { kind, secret, audience } = spec;
  const key = new Uint8Array(hkdfSync('sha256', secret, '', `ai-regulations-mcp ${kind} v${VERSION}`, 32));
  const expected = { audience, keyManagementAlgorithms: ['dir'], contentEncryptionAlgorithms: ['A256GCM'] };

  return {
    seal: (claims, expiresAt) =>
      new EncryptJWT(claims)
        .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', typ: kind, v: VERSION })
        .setAudience(audience)
        .setExpirationTime(expiresAt)
        .encrypt(key),

    async open(sealed) {
      try {
        const { typ, v } = decodeProtectedHeader(sealed);
        if (typ !== kind) return { fault: 'other_kind' };
        if (v !== VERSION) return { fault: 'other_version' };
        if (!sealed.split('.').every(isCanonical)) return { fault: 'damaged' };
        const { payload } = await jwtDecrypt(sealed, key, expected);
        return { claims: spec.claims.parse(payload), expiresAt: new Date(Number(payload.exp) * 1000) };
      } catch (error) {
        if (error instanceof errors.JWTExpired) return { fault: 'expired' };
        return { fault: error instanceof errors.JWTClaimValidationFailed ? 'other_audience' : 'damaged' };
      }
    },
  };
}

/** Base64's last character has spare bits, so a changed one may decode to the same bytes. */
function isCanonical(part: string): boolean {
  return Buffer.from(part, 'base64url').toString('base64url') === part;
}
