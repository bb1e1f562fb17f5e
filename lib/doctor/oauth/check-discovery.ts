import { z } from 'zod';
import { homeOf, type Route } from '../../client/link/route.ts';
import { type Finding, verdicts } from '../finding.ts';
import { answered, visit } from './visit.ts';

const { pass, fail } = verdicts('discovery');

const endpoints = z.object({
  issuer: z.string(),
  registration_endpoint: z.string(),
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
});

export type Endpoints = z.infer<typeof endpoints>;

/** Follows a 401 to the endpoints of sign-in, as a client does, but never away from the address that was given. */
export async function checkDiscovery(
  route: Route,
  resourceMetadata: string,
): Promise<{ finding: Finding; endpoints?: Endpoints }> {
  const issuer = homeOf(route).slice(0, -1);
  const at = (name: string, path: string) => `${route.url.origin}/.well-known/${name}${path}`;
  const resourceUrl = at('oauth-protected-resource', route.url.pathname);
  const serverUrl = at('oauth-authorization-server', issuer.slice(route.url.origin.length));
  if (resourceMetadata !== resourceUrl) {
    const finding = fail(
      `The sidecar sends clients to ${resourceMetadata}, so they refuse to sign in at ${route.url.href}.`,
      'Use the address that is in PUBLIC_URL. If this one is right, the operator should set PUBLIC_URL to it and restart.',
    );
    return { finding };
  }

  const [resource, server] = [await visit(route, resourceUrl), await visit(route, serverUrl)];
  const fix = `The proxy in front of the sidecar must pass both ${resourceUrl} and ${serverUrl} to it, unchanged.`;
  if (resource.json.resource !== route.url.href) {
    return {
      finding: fail(`This sidecar's metadata is not at ${resourceUrl}, which ${answered(resource)}`, fix),
    };
  }
  const found = endpoints.safeParse(server.json).data;
  if (found?.issuer !== issuer || !Object.values(found).every((url) => `${url}/`.startsWith(`${issuer}/`))) {
    return {
      finding: fail(`This sidecar's metadata is not at ${serverUrl}, which ${answered(server)}`, fix),
    };
  }
  return {
    finding: pass(`From ${route.url.href} alone, a client finds the browser sign-in.`),
    endpoints: found,
  };
}
