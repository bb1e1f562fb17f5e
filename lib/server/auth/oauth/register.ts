import { z } from 'zod';
import type { Guard } from '../../http/context.ts';
import { readJson } from '../../http/read-json.ts';
import { Refusal } from '../../http/refusal.ts';
import { cleanName, MAX_ID_CHARS, toClientId } from './client-id.ts';
import { isAllowedRedirect, refuseRedirect } from './redirect-uris.ts';

const metadata = z.object({
  client_name: z.string().nullish(),
  redirect_uris: z.tuple([z.string()], z.string()),
});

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
    if (redirectUris.length === 0) throw refuseRedirect(asked.redirect_uris[0]);
    const name = cleanName(asked.client_name ?? '');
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
