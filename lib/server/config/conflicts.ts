import { createSecureContext } from 'node:tls';
import { errorMessage } from '../../errors.ts';
import type { Settings } from './settings.ts';
import { verificationKey } from './verification-key.ts';

const KEY_SETTINGS = ['JWT_SECRET', 'JWT_SECRET_FILE', 'JWT_PUBLIC_KEY_FILE'] as const;

/** Faults that lie between settings. Those named in `wrong` did not parse, and were reported already. */
export function conflictsAmong(settings: Partial<Settings>, wrong: Set<string>): string[] {
  return [
    keyFault(settings, wrong),
    wrong.has('TLS_CERT_FILE') || wrong.has('TLS_KEY_FILE') ? undefined : tlsFault(settings),
    settings.AUTH_ENABLED === false && settings.ALLOWED_ROLES?.length
      ? 'ALLOWED_ROLES needs a verified token, and AUTH_ENABLED is false. Turn auth on, or unset ALLOWED_ROLES.'
      : undefined,
    settings.METRICS_PORT && settings.METRICS_PORT === settings.MCP_PORT
      ? 'METRICS_PORT is the same as MCP_PORT. Give the metrics a port of their own.'
      : undefined,
    settings.BACKEND_URL?.endsWith('/api/v1/agent/ask')
      ? 'BACKEND_URL ends in /api/v1/agent/ask, which the sidecar adds itself. Leave that part out.'
      : undefined,
  ].filter((fault) => fault !== undefined);
}

function keyFault(settings: Partial<Settings>, wrong: Set<string>): string | undefined {
  if (settings.AUTH_ENABLED === false || KEY_SETTINGS.some((name) => wrong.has(name))) return undefined;
  const given = KEY_SETTINGS.filter((name) => settings[name] !== undefined);
  if (given.length === 0) {
    return 'JWT_SECRET is not set, or is empty. Set it to the secret that the backend signs its tokens with, or set JWT_SECRET_FILE or JWT_PUBLIC_KEY_FILE.';
  }
  if (given.length > 1) return `${given.join(' and ')} are set together. Keep only one.`;
  if (settings.JWT_ALGORITHM === undefined) return undefined;
  try {
    verificationKey({ ...settings, JWT_ALGORITHM: settings.JWT_ALGORITHM });
    return undefined;
  } catch (error) {
    return errorMessage(error);
  }
}

function tlsFault({ TLS_CERT_FILE: cert, TLS_KEY_FILE: key }: Partial<Settings>): string | undefined {
  if (!cert && !key) return undefined;
  if (!cert || !key) return 'TLS_CERT_FILE and TLS_KEY_FILE go together. Set both, or neither.';
  try {
    createSecureContext({ cert: cert.text, key: key.text });
    return undefined;
  } catch (error) {
    return `TLS_KEY_FILE must hold the unencrypted key of the certificate in TLS_CERT_FILE (${errorMessage(error)}).`;
  }
}
