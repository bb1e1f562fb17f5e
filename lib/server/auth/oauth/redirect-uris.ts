import { isLoopbackHttp } from '../../config/kinds.ts';

// Cursor also offers an https address, which would send codes through its servers. That one is the operator's choice.
const KNOWN_CLIENTS = [
  'cursor://anysphere.cursor-mcp/oauth/callback',
  'https://vscode.dev/redirect',
  'https://insiders.vscode.dev/redirect',
];

/** Whether a sign-in may return to this address. `listed` is OAUTH_REDIRECT_URIS. */
export function isAllowedRedirect(uri: string, listed: string[] = []): boolean {
  const url = parse(uri);
  return url !== undefined && (isLoopbackHttp(url) || [...KNOWN_CLIENTS, ...listed].includes(url.href));
}

/** Exactly the registered address, but on loopback with any port: an app takes whichever is free (RFC 8252). */
export function matchesRedirect(uri: string, registered: string): boolean {
  const [asked, known] = [parse(uri), parse(registered)];
  if (!asked || !known) return false;
  if (isLoopbackHttp(known)) asked.port = known.port;
  return asked.href === known.href;
}

/** Only plain addresses, which every parser and browser reads alike. */
function parse(uri: string): URL | undefined {
  const url = /^[a-z][a-z\d+.-]+:\/[\w.~:/?[\]@!$&'()+,;=%-]*$/i.test(uri) ? URL.parse(uri) : null;
  return url && !url.username && !url.password ? url : undefined;
}
