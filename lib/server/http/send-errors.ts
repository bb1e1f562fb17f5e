import { describeBug, type Log } from '../telemetry/log.ts';
import type { Guard } from './context.ts';
import { Refusal } from './refusal.ts';

/** Makes every error JSON. After a 401, clients probe OAuth routes, and show a text 404 as a baffling OAuth error. */
export function sendErrors(log: Log): Guard {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const { requestId, address } = ctx.state;
      if (!(error instanceof Refusal))
        log.error({ request_id: requestId, ...describeBug(error) }, 'a request failed unexpectedly');
      if (ctx.headerSent) return void ctx.res.destroy();

      const { status, code, message, retryAfterS } =
        error instanceof Refusal
          ? error
          : new Refusal(
              500,
              'server_error',
              'The sidecar failed unexpectedly. Ask the operator to read its log.',
            );
      // Strangers cause most refusals, so only the debug level lets them write to the log.
      log[status >= 500 ? 'warn' : 'debug'](
        { request_id: requestId, address, status, error: code },
        'request refused',
      );
      ctx.respond = true;
      ctx.status = status;
      if (retryAfterS) ctx.set('Retry-After', String(retryAfterS));
      ctx.set('Cache-Control', 'no-store');
      ctx.body = {
        error: code,
        error_description: `${message} (request ${requestId})`,
        request_id: requestId,
      };
    }
  };
}

export const notFound: Guard = () => {
  throw new Refusal(
    404,
    'not_found',
    'Nothing is served here. The MCP endpoint is /mcp/. It takes a bearer token, and has no OAuth.',
  );
};

export const onlyPost: Guard = (ctx, next) => {
  if (ctx.method === 'POST') return next();
  ctx.set('Allow', 'POST');
  throw new Refusal(405, 'method_not_allowed', 'Use POST. There are no sessions or standing streams here.');
};
