import type { Settings } from './declarations.ts';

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
  if (OAUTH_ENABLED && OAUTH_SECRET !== undefined && OAUTH_SECRET.length < 32) {
    risks.push('OAUTH_SECRET is short enough to guess. Set it to 32 or more random characters.');
  }
  return risks;
}
