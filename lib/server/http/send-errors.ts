import { describeBug, type Log } from '../telemetry/log.ts';
import type { Context, Guard } from './context.ts';
import { Refusal } from './refusal.ts';

/** Makes every error JSON. After a 401, clients probe OAuth routes, and show a text 404 as a baffling OAuth error. */
export function sendErrors(log: Log): Guard {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const { requestId } = ctx.state;
      if (!(error instanceof Refusal))
        log.error({ request_id: requestId, ...describeBug(error) }, 'a request failed unexpectedly');
      if (ctx.headerSent) return void ctx.res.destroy();

      const refusal =
        error instanceof Refusal
          ? error
          : new Refusal(
              500,
              'server_error',
              'The sidecar failed unexpectedly. Ask the operator to read its log.',
            );
      startRefusal(ctx, refusal, log);
      ctx.body = {
        error: refusal.code,
        error_description: `${refusal.message} (request ${requestId})`,
        request_id: requestId,
      };
    }
  };
}

/** Logs a refusal, and sets all of its reply but the body. */
export function startRefusal(ctx: Context, { status, code, retryAfterS, detail }: Refusal, log: Log): void {
  const { requestId, address } = ctx.state;
  // Strangers cause most refusals, so only the debug level lets them write to the log.
  log[status >= 500 || detail ? 'warn' : 'debug'](
    { request_id: requestId, address, status, error: code, detail },
    'request refused',
  );
  ctx.respond = true;
  ctx.status = status;
  if (retryAfterS) ctx.set('Retry-After', String(retryAfterS));
  ctx.set('Cache-Control', 'no-store');
}

export function notFound({ OAUTH_ENABLED = false } = {}): Guard {
  const advice = OAUTH_ENABLED ? '' : ' It takes a bearer token, and has no OAuth.';
  return () => {
    throw new Refusal(404, 'not_found', `Nothing is served here. The MCP endpoint is /mcp/.${advice}`);
  };
}

export function only(...methods: string[]): Guard {
  return (ctx, next) => {
    if (methods.includes(ctx.method)) return next();
    ctx.set('Allow', methods.join(', '));
    const advice = `Use ${methods.join(' or ')}. There are no sessions or standing streams here.`;
    throw new Refusal(405, 'method_not_allowed', advice);
  };
}
