import { createSecureContext } from 'node:tls';
import { errorMessage } from '../../errors.ts';
import type { Settings } from './declarations.ts';
import { isLoopbackHttp } from './kinds.ts';
import { isUnfilled, verificationKey } from './verification-key.ts';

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
    settings.PUBLIC_URL && new URL(settings.PUBLIC_URL).pathname.endsWith('/mcp')
      ? 'PUBLIC_URL ends in /mcp, which the sidecar adds itself. Leave that part out.'
      : undefined,
    ...(settings.OAUTH_ENABLED ? oauthFaults(settings, wrong) : []),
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

function oauthFaults(settings: Partial<Settings>, wrong: Set<string>): (string | undefined)[] {
  const { PUBLIC_URL, OAUTH_SECRET } = settings;
  return [
    ...(['AUTH_ENABLED', 'LOGIN_ENABLED'] as const).map((name) =>
      settings[name] === false
        ? `OAUTH_ENABLED signs users in with their password, and ${name} is false. Set ${name}=true, or turn OAUTH_ENABLED off.`
        : undefined,
    ),
    PUBLIC_URL === undefined && !wrong.has('PUBLIC_URL')
      ? 'OAUTH_ENABLED needs PUBLIC_URL. Set it to the address that users see, such as https://regulations.example.com.'
      : undefined,
    PUBLIC_URL?.startsWith('http:') && !isLoopbackHttp(new URL(PUBLIC_URL))
      ? 'OAUTH_ENABLED needs a PUBLIC_URL that is https, since clients refuse to sign in over plain http. Set TLS_CERT_FILE and TLS_KEY_FILE, or put an https proxy in front.'
      : undefined,
    settings.JWT_PUBLIC_KEY_FILE && OAUTH_SECRET === undefined
      ? 'OAUTH_ENABLED with JWT_PUBLIC_KEY_FILE needs OAUTH_SECRET. Set it to 32 or more random characters, the same on every replica.'
      : undefined,
    OAUTH_SECRET && isUnfilled(OAUTH_SECRET)
      ? 'OAUTH_SECRET is a ${NAME} that nothing filled in. Put that line in the settings file, where it is expanded.'
      : undefined,
  ];
}
