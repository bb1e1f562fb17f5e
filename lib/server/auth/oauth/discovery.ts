import type { Context, Guard } from '../../http/context.ts';
import { metadataUrl, PATHS, RESOURCE_METADATA, RESOURCE_SUFFIXES, SERVER_METADATA } from './addresses.ts';

/** Serves the two documents from which a client learns how to sign in: RFC 9728's, then RFC 8414's. */
export function discovery(publicUrl: string): Guard {
  const documents = new Map<string, object>();
  function publish(wellKnown: string, suffix: string, document: object): void {
    // The same path unless PUBLIC_URL has a prefix. Some clients then ask below it, and the proxy takes it off.
    documents.set(wellKnown + suffix, document);
    documents.set(metadataUrl(wellKnown, publicUrl + suffix).pathname, document);
  }

  // The bare address comes last, so that it keeps the path that it shares with its own slash.
  for (const suffix of RESOURCE_SUFFIXES.toReversed()) {
    publish(RESOURCE_METADATA, suffix, {
      resource: publicUrl + suffix,
      resource_name: 'AI Regulations',
      authorization_servers: [publicUrl],
      bearer_methods_supported: ['header'],
    });
  }
  publish(SERVER_METADATA, '', {
    issuer: publicUrl,
    authorization_endpoint: publicUrl + PATHS.authorize,
    token_endpoint: publicUrl + PATHS.token,
    registration_endpoint: publicUrl + PATHS.register,
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: ['authorization_code'],
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: ['none'],
    authorization_response_iss_parameter_supported: true,
  });

  return (ctx, next) => {
    const document = documents.get(ctx.path);
    if (!document || !['GET', 'HEAD'].includes(ctx.method)) return next();
    ctx.body = document;
    return undefined;
  };
}

/** Where a 401 sends the client. VS Code demands a `resource` that is its own URL exactly, so the slash is mirrored. */
export function resourceMetadataFor({ path, state }: Context): string {
  return metadataUrl(RESOURCE_METADATA, state.publicUrl + (path.endsWith('/') ? '/mcp/' : '/mcp')).href;
}
