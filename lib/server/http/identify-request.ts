import { randomUUID } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import proxyAddr from 'proxy-addr';
import type { Guard } from './context.ts';

/** Gives the request its id and its client's address. */
export function identifyRequest(trustedProxies: string[] = []): Guard {
  // Node's list, since proxy-addr's own refuses a network of /0.
  const proxies = new BlockList();
  for (const [address = '', bits] of trustedProxies.map((network) => network.split('/'))) {
    if (bits === undefined) proxies.addAddress(address, familyOf(address));
    else proxies.addSubnet(address, Number(bits), familyOf(address));
  }

  const isTrusted = (address: string): boolean => proxies.check(plain(address), familyOf(plain(address)));

  return (ctx, next) => {
    // Ours, never the client's: it goes into logs and on to the backend.
    ctx.state.requestId = randomUUID().slice(-12);
    // From the socket outwards, up to the first hop that we do not trust: the client wrote the rest itself.
    const hops = proxyAddr.all(ctx.req, isTrusted).map(plain);
    ctx.state.address = hops.findLast((hop) => isIP(hop) !== 0) ?? 'unknown';
    ctx.state.viaTrustedProxy = isTrusted(hops[0] ?? '');
    ctx.res.setHeader('X-Request-Id', ctx.state.requestId);
    return next();
  };
}

/** Without the IPv6 wrapping of an IPv4 address, or the port that IIS adds. */
function plain(address = ''): string {
  return address
    .trim()
    .replace(/^::ffff:(?=\d+\.)/i, '')
    .replace(/^([\d.]+):\d+$|^\[(.*)\](?::\d+)?$/, '$1$2');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return address.includes(':') ? 'ipv6' : 'ipv4';
}
