// A client's id is its whole registration, so no restart, replica or new secret can forget one. It is not signed:
// anyone may register anyway, and its addresses are checked again at each use.
import { z } from 'zod';
import { shorten } from '../../../text/cut.ts';
import { parseJson } from '../../../text/json.ts';
import { oneLine } from '../../../text/printable.ts';
import { isAllowedRedirect } from './redirect-uris.ts';

const VERSION = 'v1.';

const MAX_NAME_CHARS = 80;
/** The id travels in a URL, of which nginx takes 8 KiB. */
export const MAX_ID_CHARS = 4000;

const registration = z.object({ name: z.string(), redirectUris: z.array(z.string()) });

type Registration = z.infer<typeof registration>;

export const cleanName = (name: string): string => shorten(oneLine(name), MAX_NAME_CHARS);

export function toClientId({ name, redirectUris }: Registration): string {
  return VERSION + Buffer.from(JSON.stringify({ name, redirectUris })).toString('base64url');
}

/** The registration with only the addresses that are allowed now, or undefined if the id is none of ours. */
export function fromClientId(id: string, listedRedirects: string[] | undefined): Registration | undefined {
  if (!id.startsWith(VERSION) || id.length > MAX_ID_CHARS) return undefined;
  const json = Buffer.from(id.slice(VERSION.length), 'base64url').toString();
  const client = registration.safeParse(parseJson(json)).data;
  if (!client) return undefined;
  return {
    // Again, since anyone can write an id.
    name: cleanName(client.name),
    redirectUris: client.redirectUris.filter((uri) => isAllowedRedirect(uri, listedRedirects)),
  };
}
