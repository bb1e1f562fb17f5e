import { shorten } from '../../../text/cut.ts';
import { isLoopbackHttp, redirectUri } from '../../config/kinds.ts';
import { Refusal } from '../../http/refusal.ts';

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

/** Says what would let a sign-in return to an address that is not allowed. */
export function refuseRedirect(uri: string): Refusal {
  const url = parse(uri);
  let advice =
    'Use a whole https address, with no password or fragment, and have it added to OAUTH_REDIRECT_URIS.';
  if (url && redirectUri(uri)) advice = 'Ask the operator to add it to OAUTH_REDIRECT_URIS.';
  else if (url?.protocol === 'http:') {
    advice =
      'It is plain http, on which others could read the code. Give the app a token in its Authorization header instead, or serve it over https: OAUTH_REDIRECT_URIS takes no http address but loopback.';
  }
  return new Refusal(
    400,
    'invalid_redirect_uri',
    `The return address "${shorten(uri, 200)}" is not allowed. ${advice}`,
  );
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
