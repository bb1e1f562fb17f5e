import tls from 'node:tls';
import type { Route } from './route.ts';

// Node has this from 22.15 on.
const { getCACertificates } = tls as { getCACertificates?: (type: 'default' | 'system') => string[] };

// Parsing every root certificate takes longer than all the rest of a message.
const contexts = new WeakMap<Route, tls.SecureContext>();

/** Trusts Node's own CAs, the system's where Node can read them, and the route's. */
export function secureContextOf(route: Route): tls.SecureContext {
  const context = contexts.get(route) ?? tls.createSecureContext({ ca: trusted(route) });
  contexts.set(route, context);
  return context;
}

function trusted({ ca }: Route): string[] | undefined {
  if (!getCACertificates) return ca && [...tls.rootCertificates, ...ca];
  return [...new Set([...getCACertificates('default'), ...getCACertificates('system'), ...(ca ?? [])])];
}
