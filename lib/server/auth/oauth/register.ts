import { z } from 'zod';
import { shorten } from '../../../text/cut.ts';
import { oneLine } from '../../../text/printable.ts';
import type { Guard } from '../../http/context.ts';
import { readJson } from '../../http/read-json.ts';
import { Refusal } from '../../http/refusal.ts';
import { MAX_ID_CHARS, MAX_NAME_CHARS, toClientId } from './client-id.ts';
import { isAllowedRedirect } from './redirect-uris.ts';

const metadata = z.object({ client_name: z.string().nullish(), redirect_uris: z.array(z.string()).min(1) });

/** Dynamic registration (RFC 7591). Whatever it asks for, every client becomes a public one that uses codes. */
export function register(listedRedirects: string[] | undefined): Guard {
  return async (ctx) => {
    const asked = metadata.safeParse(await readJson(ctx)).data;
    if (!asked) {
      throw new Refusal(
        400,
        'invalid_client_metadata',
        'Send redirect_uris, a list of at least one address. client_name, if sent, must be text.',
      );
    }
    // Dropped and not refused, since Cursor registers an address of its own servers beside its local ones.
    const redirectUris = asked.redirect_uris.filter((uri) => isAllowedRedirect(uri, listedRedirects));
    if (redirectUris.length === 0) {
      throw new Refusal(
        400,
        'invalid_redirect_uri',
        `A sign-in may not return to "${shorten(asked.redirect_uris.join(', '), 200)}". Use an http address on loopback, or ask the operator to add it to OAUTH_REDIRECT_URIS.`,
      );
    }
    const name = shorten(oneLine(asked.client_name ?? ''), MAX_NAME_CHARS);
    const id = toClientId({ name, redirectUris });
    if (id.length > MAX_ID_CHARS) {
      throw new Refusal(
        400,
        'invalid_client_metadata',
        'redirect_uris is too long. Register fewer or shorter ones.',
      );
    }

    ctx.status = 201;
    ctx.set('Cache-Control', 'no-store');
    ctx.body = {
      client_id: id,
      client_name: name || undefined,
      redirect_uris: redirectUris,
      grant_types: ['authorization_code'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  };
}
