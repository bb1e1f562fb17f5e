import { createPublicKey, createSecretKey, type KeyObject } from 'node:crypto';
import { UsageError } from '../../errors.ts';
import type { Settings } from './declarations.ts';

type KeySettings = Pick<Settings, 'JWT_ALGORITHM'> &
  Partial<Pick<Settings, 'JWT_SECRET' | 'JWT_SECRET_FILE' | 'JWT_PUBLIC_KEY_FILE'>>;

const CURVES: Record<string, string> = { ES256: 'prime256v1', ES384: 'secp384r1', ES512: 'secp521r1' };

export function sharedSecret(settings: Omit<KeySettings, 'JWT_ALGORITHM'>): string | undefined {
  return settings.JWT_SECRET ?? settings.JWT_SECRET_FILE?.text.trim();
}

export function isUnfilled(secret: string): boolean {
  return /^\$\{\w+\}$/.test(secret);
}

/** The key that verifies tokens. Build it once: jsonwebtoken is thirty times slower with a string. */
export function verificationKey(settings: KeySettings): KeyObject {
  const algorithm = settings.JWT_ALGORITHM;
  return algorithm.startsWith('HS')
    ? secretKey(algorithm, sharedSecret(settings))
    : publicKey(algorithm, settings.JWT_PUBLIC_KEY_FILE?.text);
}

function secretKey(algorithm: string, secret: string | undefined): KeyObject {
  // A KeyObject would take an empty secret, and a public key used as one lets anybody sign.
  if (!secret || secret.includes('-----BEGIN')) {
    throw new UsageError(
      `JWT_ALGORITHM is ${algorithm}, which needs a shared secret in JWT_SECRET. For a public key, set JWT_PUBLIC_KEY_FILE and the backend's algorithm, such as RS256.`,
    );
  }
  if (isUnfilled(secret)) {
    throw new UsageError(
      'JWT_SECRET is a ${NAME} that nothing filled in. Put that line in the settings file, where it is expanded.',
    );
  }
  return createSecretKey(secret, 'utf8');
}

function publicKey(algorithm: string, pem: string | undefined): KeyObject {
  if (pem === undefined) {
    throw new UsageError(
      `JWT_ALGORITHM is ${algorithm}, which needs JWT_PUBLIC_KEY_FILE in place of a secret.`,
    );
  }
  let key: KeyObject;
  try {
    key = createPublicKey(pem);
  } catch {
    throw new UsageError('JWT_PUBLIC_KEY_FILE holds a damaged PEM key. Export it again.');
  }
  const curve = CURVES[algorithm];
  if (curve ? key.asymmetricKeyDetails?.namedCurve !== curve : !key.asymmetricKeyType?.startsWith('rsa')) {
    throw new UsageError(
      `JWT_PUBLIC_KEY_FILE holds no ${curve ?? 'RSA'} key, which ${algorithm} needs. Set JWT_ALGORITHM to the backend's.`,
    );
  }
  return key;
}
