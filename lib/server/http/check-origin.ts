import { shorten } from '../../text/cut.ts';
import type { Context, Guard } from './context.ts';
import { Refusal } from './refusal.ts';

/** Keeps other sites' pages out, and gives the listed ones CORS. */
export function checkOrigin(allowedOrigins: string[] = []): Guard {
  return (ctx, next) => {
    const { origin } = ctx.headers;
    if (origin === undefined) return next();
    ctx.vary('Origin');
    if (!allowedOrigins.includes(origin.toLowerCase())) {
      if (isOurOwn(origin, ctx)) return next();
      throw new Refusal(
        403,
        'origin_not_allowed',
        `The origin "${shorten(origin, 100)}" is not allowed. Ask the operator to add it to MCP_ALLOWED_ORIGINS.`,
      );
    }

    ctx.set('Access-Control-Allow-Origin', origin);
    ctx.set('Access-Control-Expose-Headers', 'WWW-Authenticate, Retry-After, X-Request-Id');
    if (ctx.method !== 'OPTIONS') return next();
    // Answered here, since a preflight carries no token.
    ctx.set('Access-Control-Allow-Methods', 'POST, GET, DELETE');
    ctx.set(
      'Access-Control-Allow-Headers',
      ctx.get('Access-Control-Request-Headers') || 'Authorization, Content-Type',
    );
    ctx.set('Access-Control-Max-Age', '600');
    ctx.status = 204;
    return undefined;
  };
}

// Under `*` a rebinding page's Host and Origin would agree too, so the Host must be allowed by name.
function isOurOwn(origin: string, ctx: Context): boolean {
  const host = ctx.get('Host').toLowerCase();
  const own = [`http://${host.replace(/:80$/, '')}`, `https://${host.replace(/:443$/, '')}`];
  return ctx.state.hostNamed && own.includes(origin.toLowerCase());
}
