export const PATHS = {
  authorize: '/oauth/authorize',
  token: '/oauth/token',
  register: '/oauth/register',
};

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
export const SERVER_METADATA = '/.well-known/oauth-authorization-server';

/** What follows PUBLIC_URL in each name that clients have for the sidecar. All of them are one audience. */
export const RESOURCE_SUFFIXES = ['', '/', '/mcp', '/mcp/'];

/** Whether a client's `resource` parameter (RFC 8707) names this sidecar. */
export function isOurResource(publicUrl: string, resource: string): boolean {
  const named = URL.parse(resource)?.href;
  return RESOURCE_SUFFIXES.some((suffix) => publicUrl + suffix === named);
}

/** Where the metadata of `url` is. The well-known part goes between the host and the path. */
export function metadataUrl(wellKnown: string, url: string): URL {
  const { origin, pathname } = new URL(url);
  return new URL(origin + wellKnown + (pathname === '/' ? '' : pathname));
}
