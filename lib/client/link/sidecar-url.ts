import { UsageError } from '../../errors.ts';

const EXAMPLE = 'Give the address of the setup page, such as http://10.0.0.5:8001/.';
const WRAPPING = /^[\s\p{Cf}"'`<“”‘’「」]+|[\s\p{Cf}"'`>“”‘’「」]+$/gu;
const SCHEME = /^[a-z][a-z\d+.-]*:[/\\]|^https?:/i;
/** The sidecar's own routes. Whatever stands before one is a reverse proxy's prefix. */
const ROUTE = /(?:\/(?:mcp|login|healthz|readyz|index\.html))?\/*$/i;

/** The `/mcp/` endpoint of a sidecar, from any of its addresses as people type or paste them. */
export function parseSidecarUrl(text: string): URL {
  // A Chinese input method types full-width punctuation.
  const typed = text.replace(WRAPPING, '').normalize('NFKC');
  if (typed === '') throw new UsageError(`The URL is empty. ${EXAMPLE}`);

  const url = URL.parse(SCHEME.test(typed) ? typed : `${likelyScheme(typed)}://${typed}`);
  // What has an @ in it may hold a password, so it is never quoted.
  if (url ? url.username || url.password : typed.includes('@')) {
    throw new UsageError('The URL must not hold a username or password. Remove the part before the @.');
  }
  if (!url || /[${}]/.test(url.hostname)) throw new UsageError(`"${typed}" is not a URL. ${EXAMPLE}`);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new UsageError(`The URL must start with http:// or https://, not ${url.protocol}//. ${EXAMPLE}`);
  }
  return new URL(`${url.origin}${url.pathname.replace(ROUTE, '')}/mcp/`);
}

function likelyScheme(address: string): string {
  return /^[^/]*:8?443(?:$|[/?#])/.test(address) ? 'https' : 'http';
}
