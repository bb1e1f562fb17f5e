import { shorten } from '../../text/cut.ts';
import type { Guard } from './context.ts';
import { Refusal } from './refusal.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const HOST = /^(\[[\da-f:.]+\]|[\w.-]+?)\.?(?::(\d{1,5}|\*))?$/;

/** Stops DNS rebinding: a web page's own name, pointed at us, is not on the list. */
export function checkHost(allowedHosts: string[] = []): Guard {
  const anyHost = allowedHosts.includes('*');
  const allowed = [...LOOPBACK, ...allowedHosts]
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
    if (ctx.state.hostNamed || anyHost) return next();
    throw new Refusal(
      421,
      'host_not_allowed',
      `The host "${shorten(seen, 100)}" is not allowed. Ask the operator to add it to MCP_ALLOWED_HOSTS.`,
    );
  };
}
