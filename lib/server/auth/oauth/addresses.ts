export const PATHS = {
  authorize: '/oauth/authorize',
  token: '/oauth/token',
  register: '/oauth/register',
};

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
export const SERVER_METADATA = '/.well-known/oauth-authorization-server';

/** What follows PUBLIC_URL in each name that clients have for the sidecar. All of them are one audience. */
export const RESOURCE_SUFFIXES = ['', '/', '/mcp', '/mcp/'];

/** Why a request's `resource` (RFC 8707) is refused, if it is. An empty one counts as not sent (RFC 6749, 3.1). */
export function resourceFault(parameters: URLSearchParams, publicUrl: string): string | undefined {
  const isOurs = (resource: string): boolean =>
    RESOURCE_SUFFIXES.some((suffix) => publicUrl + suffix === URL.parse(resource)?.href);
  return parameters.getAll('resource').filter(Boolean).every(isOurs)
    ? undefined
    : `resource names another server. This one is ${publicUrl}/mcp.`;
}

/** Where the metadata of `url` is. The well-known part goes between the host and the path. */
export function metadataUrl(wellKnown: string, url: string): URL {
  const { origin, pathname } = new URL(url);
  return new URL(origin + wellKnown + (pathname === '/' ? '' : pathname));
}
