import cors from '@koa/cors';
import { shorten } from '../../text/cut.ts';
import type { Settings } from '../config/settings.ts';
import type { Context, Guard } from './context.ts';
import { Refusal } from './refusal.ts';

/** Keeps other sites' pages out, and gives the listed ones CORS. A preflight ends here, since it carries no token. */
export function checkOrigin({ MCP_ALLOWED_ORIGINS = [], PUBLIC_URL }: Settings): Guard {
  const publicOrigin = PUBLIC_URL && new URL(PUBLIC_URL).origin;
  const allowCors: Guard = cors({
    origin: (ctx) => ctx.get('Origin'),
    allowMethods: 'POST, GET, DELETE',
    exposeHeaders: 'WWW-Authenticate, Retry-After, X-Request-Id',
    maxAge: 600,
  });

  return (ctx, next) => {
    if (ctx.headers.origin === undefined) return next();
    const origin = ctx.headers.origin.toLowerCase();
    ctx.vary('Origin');
    if (MCP_ALLOWED_ORIGINS.includes(origin)) {
      // Every OPTIONS is a preflight here, also one typed by hand that names no method.
      ctx.headers['access-control-request-method'] ??= 'POST';
      return allowCors(ctx, next);
    }
    if (origin === publicOrigin || isOurOwn(origin, ctx)) return next();
    throw new Refusal(
      403,
      'origin_not_allowed',
      `The origin "${shorten(ctx.headers.origin, 100)}" is not allowed. Ask the operator to add it to MCP_ALLOWED_ORIGINS.`,
    );
  };
}

// Under `*` a rebinding page's Host and Origin would agree too, so the Host must be allowed by name.
function isOurOwn(origin: string, ctx: Context): boolean {
  const host = ctx.get('Host').toLowerCase();
  const own = [`http://${host.replace(/:80$/, '')}`, `https://${host.replace(/:443$/, '')}`];
  return ctx.state.hostNamed && own.includes(origin);
}
