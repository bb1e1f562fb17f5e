import type { Settings } from './declarations.ts';
import { traceSwitches } from './trace-switches.ts';
import { sharedSecret } from './verification-key.ts';

// RFC 7518, 3.2, asks this much for HS256.
const MIN_SECRET_BYTES = 32;
/** As templates have them, such as `your-secret-key-change-in-production`. */
const PLACEHOLDER = /change.?(me|this|it|in)|your.?(jwt|secret|super)|in.production|placeholder/i;

/** Settings that are valid, but that an operator should be told about at every start. */
export function risksOf(settings: Settings): string[] {
  const {
    AUTH_ENABLED,
    MCP_ALLOWED_HOSTS = [],
    MCP_HOST,
    OAUTH_ENABLED,
    OAUTH_SECRET,
    PUBLIC_URL,
  } = settings;
  const risks: string[] = [];
  if (!AUTH_ENABLED) {
    risks.push(
      'AUTH_ENABLED is false: ANYONE who reaches this port can ask without a token. Use this in development only.',
    );
  }
  if (MCP_ALLOWED_HOSTS.includes('*')) {
    risks.push('MCP_ALLOWED_HOSTS is *: the Host check is off, and with it a defence against DNS rebinding.');
  }
  if (
    MCP_ALLOWED_HOSTS.length === 0 &&
    !PUBLIC_URL &&
    !['127.0.0.1', '::1', 'localhost'].includes(MCP_HOST)
  ) {
    risks.push(
      'MCP_ALLOWED_HOSTS is empty, so other machines get 421. Add the name or address that they use.',
    );
  }
  if (AUTH_ENABLED && isGuessable(sharedSecret(settings))) {
    risks.push(
      `The secret in ${settings.JWT_SECRET ? 'JWT_SECRET' : 'JWT_SECRET_FILE'} is weak: it is short, or looks like a placeholder. Whoever guesses it can ask and open records as any user. Give the backend and the sidecar a new one of 32 or more random characters, such as from \`openssl rand -hex 32\`.`,
    );
  }
  if (OAUTH_ENABLED && isGuessable(OAUTH_SECRET)) {
    risks.push('OAUTH_SECRET is short or plain enough to guess. Set it to 32 or more random characters.');
  }
  return [...risks, ...traceSwitches(settings).warnings];
}

function isGuessable(secret: string | undefined): boolean {
  if (secret === undefined) return false;
  return Buffer.byteLength(secret) < MIN_SECRET_BYTES || new Set(secret).size < 8 || PLACEHOLDER.test(secret);
}
