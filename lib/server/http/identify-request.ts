import { randomUUID } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import type { Context, Guard } from './context.ts';

/** Gives the request its id and its client's address. */
export function identifyRequest(trustedProxies: string[] = []): Guard {
  const proxies = new BlockList();
  for (const [address = '', bits] of trustedProxies.map((network) => network.split('/'))) {
    if (bits === undefined) proxies.addAddress(address, familyOf(address));
    else proxies.addSubnet(address, Number(bits), familyOf(address));
  }

  function clientAddress(ctx: Context): string {
    let address = plain(ctx.socket.remoteAddress ?? 'unknown');
    if (trustedProxies.length === 0) return address;
    // From the right: whatever lies left of the last trusted proxy's entry, the client wrote itself.
    for (const hop of ctx.get('X-Forwarded-For').split(',').reverse().map(plain)) {
      if (!isIP(hop) || !proxies.check(address, familyOf(address))) break;
      address = hop;
    }
    return address;
  }

  return (ctx, next) => {
    // Ours, never the client's: it goes into logs and on to the backend.
    ctx.state.requestId = randomUUID().slice(-12);
    ctx.state.address = clientAddress(ctx);
    const peer = plain(ctx.socket.remoteAddress ?? '');
    ctx.state.viaTrustedProxy = proxies.check(peer, familyOf(peer));
    ctx.res.setHeader('X-Request-Id', ctx.state.requestId);
    return next();
  };
}

/** Without the IPv6 wrapping of an IPv4 address, or the port that IIS adds. */
function plain(address: string): string {
  return address
    .trim()
    .replace(/^::ffff:(?=\d+\.)/i, '')
    .replace(/^([\d.]+):\d+$|^\[(.*)\](?::\d+)?$/, '$1$2');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
