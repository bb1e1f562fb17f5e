// Checked before the form is shown, so that nobody types a password for a request that must fail.
import { shorten } from '../../../text/cut.ts';
import { Refusal } from '../../http/refusal.ts';
import { resourceFault } from './addresses.ts';
import { fromClientId } from './client-id.ts';
import { isAllowedRedirect, matchesRedirect, refuseRedirect } from './redirect-uris.ts';

export const PARAMETERS = [
  'client_id',
  'redirect_uri',
  'response_type',
  'state',
  'code_challenge',
  'code_challenge_method',
];

/** The client that asks for a sign-in, and the place that it wants the answer at. */
export interface Asker {
  name: string;
  redirectUri: string;
  /** Its scheme and host. */
  place: string;
}

/** Throws a Refusal, which only the user may see: without a known client and address, nothing is redirected. */
export function findAsker(query: URLSearchParams, listedRedirects: string[] | undefined): Asker {
  const repeated = PARAMETERS.find((name) => query.getAll(name).length > 1);
  if (repeated) throw new Refusal(400, 'invalid_request', `${repeated} was sent twice. Send it once.`);

  const client = fromClientId(query.get('client_id') ?? '', listedRedirects);
  if (!client) {
    throw new Refusal(
      400,
      'invalid_client',
      'client_id is missing, or is not from this server. Register again.',
    );
  }
  const { name, redirectUris } = client;
  const redirectUri = query.get('redirect_uri') || (redirectUris.length === 1 ? redirectUris[0] : undefined);
  if (redirectUri === undefined) {
    throw new Refusal(400, 'invalid_request', 'redirect_uri is missing. Send one that was registered.');
  }
  if (!redirectUris.some((registered) => matchesRedirect(redirectUri, registered))) {
    if (!isAllowedRedirect(redirectUri, listedRedirects)) throw refuseRedirect(redirectUri);
    throw new Refusal(
      400,
      'invalid_redirect_uri',
      `redirect_uri "${shorten(redirectUri, 200)}" is not allowed for this client, which did not register it. Register again.`,
    );
  }
  const { protocol, host } = new URL(redirectUri);
  return { name, redirectUri, place: `${protocol}//${host}` };
}

/** What else is wrong with the request, as the parameters of a redirect that tells the client. */
export function faultIn(query: URLSearchParams, publicUrl: string): Record<string, string> | undefined {
  const fault = (error: string, error_description: string) => ({ error, error_description });
  const type = query.get('response_type');
  if (type !== 'code') {
    return fault(type ? 'unsupported_response_type' : 'invalid_request', 'response_type must be code.');
  }
  if (
    !/^[\w-]{43}$/.test(query.get('code_challenge') ?? '') ||
    query.get('code_challenge_method') !== 'S256'
  ) {
    return fault(
      'invalid_request',
      'PKCE is required. Send a code_challenge, with code_challenge_method S256.',
    );
  }
  if (!/^[ -~]*$/.test(query.get('state') ?? '')) {
    return fault('invalid_request', 'state must be printable ASCII.');
  }
  const otherServer = resourceFault(query, publicUrl);
  return otherServer ? fault('invalid_target', otherServer) : undefined;
}
