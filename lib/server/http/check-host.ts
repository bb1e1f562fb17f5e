import { shorten } from '../../text/cut.ts';
import { LOOPBACK_HOSTS } from '../config/kinds.ts';
import type { Settings } from '../config/settings.ts';
import type { Guard } from './context.ts';
import { Refusal } from './refusal.ts';

const HOST = /^(\[[\da-f:.]+\]|[\w.-]+?)\.?(?::(\d{1,5}|\*))?$/;

/** Stops DNS rebinding: a web page's own name, pointed at us, is not on the list. */
export function checkHost({ MCP_ALLOWED_HOSTS = [], PUBLIC_URL }: Settings): Guard {
  const anyHost = MCP_ALLOWED_HOSTS.includes('*');
  const allowed = [...LOOPBACK_HOSTS, ...MCP_ALLOWED_HOSTS, ...(PUBLIC_URL ? [new URL(PUBLIC_URL).host] : [])]
    .map((entry) => HOST.exec(entry))
    .filter((entry) => entry !== null);

  return (ctx, next) => {
    const seen = ctx.get('Host');
    const [, name, port] = HOST.exec(seen.toLowerCase()) ?? [];
    // nginx drops the port, so a Host without one passes for any.
    ctx.state.hostNamed = allowed.some(
      ([, allowedName, allowedPort = '*']) =>
        name === allowedName && (allowedPort === '*' || port === undefined || port === allowedPort),
    );
    if (ctx.state.hostNamed && isWellFormed(seen)) return next();
    if (anyHost) {
      if (isWellFormed(seen)) return next();
      throw new Refusal(
        400,
        'invalid_request',
        `The Host header "${shorten(seen, 100)}" is not a host name or address. Send host or host:port.`,
      );
    }
    throw new Refusal(
      421,
      'host_not_allowed',
      `The host "${shorten(seen, 100)}" is not allowed. Ask the operator to add it to MCP_ALLOWED_HOSTS.`,
    );
  };
}

/** The Host goes into links that we hand out, so it may hold nothing but a host and a port. */
function isWellFormed(host: string): boolean {
  return HOST.test(host.toLowerCase()) && URL.canParse(`http://${host}`);
}
