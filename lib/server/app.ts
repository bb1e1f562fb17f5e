import Router from '@koa/router';
import Koa from 'koa';
import { admitAnyone, authenticate } from './auth/authenticate.ts';
import type { SendLogin } from './auth/login-throttle.ts';
import { login, loginDisabled } from './auth/login.ts';
import { createOAuth } from './auth/oauth/index.ts';
import type { RefusedTokens } from './auth/refused-tokens.ts';
import { createSignIn } from './auth/sign-in.ts';
import { createVerifyToken } from './auth/verify-token.ts';
import type { Checks } from './checks/pool.ts';
import type { Settings } from './config/settings.ts';
import { checkHost } from './http/check-host.ts';
import { checkOrigin } from './http/check-origin.ts';
import type { State } from './http/context.ts';
import { healthz, type Readiness, readyz } from './http/health.ts';
import { identifyRequest } from './http/identify-request.ts';
import { findPublicUrl } from './http/public-url.ts';
import { recordOpener } from './http/record-access.ts';
import { recordPage } from './http/record-page.ts';
import { recordReports } from './http/record-reports.ts';
import { recordRoutes } from './http/records.ts';
import { notFound, only, sendErrors } from './http/send-errors.ts';
import { serveMcp } from './http/serve-mcp.ts';
import { setupPage } from './http/setup-page.ts';
import type { Endpoint } from './mcp/endpoint.ts';
import type { Records } from './records/records.ts';
import type { Storage } from './store/store.ts';
import { describeBug } from './telemetry/log.ts';
import type { Telemetry } from './telemetry/telemetry.ts';

interface AppParts {
  endpoint: Endpoint;
  sendLogin: SendLogin;
  readiness: () => Promise<Readiness>;
  refusedTokens: RefusedTokens;
  storage: Storage;
  records: Records | undefined;
  checks: Checks;
  telemetry: Telemetry;
}

/** The front door: every guard, in the order that a request meets them. */
export function createApp(settings: Settings, parts: AppParts): Koa<State> {
  const { endpoint, readiness, records, checks, telemetry } = parts;
  const { requireToken, signIn, oauth } = waysIn(settings, parts);

  const probes = new Router<State>().get('/healthz', healthz).get('/readyz', readyz(readiness));
  // Each path also matches with a trailing slash. A redirect would drop the Authorization header.
  const routes = new Router<State>()
    .all('/mcp', only('POST'), requireToken, serveMcp(endpoint))
    .all('/login', only('POST'), signIn ? login(signIn) : loginDisabled);
  const pages = {
    authEnabled: settings.AUTH_ENABLED,
    loginEnabled: settings.LOGIN_ENABLED,
    oauthEnabled: settings.OAUTH_ENABLED,
    setupEnabled: settings.SETUP_PAGE_ENABLED,
    passagesEnabled: settings.BACKEND_SEARCH_PATH !== undefined,
    recordsEnabled: records !== undefined,
    publicUrl: settings.PUBLIC_URL,
  };

  const app = new Koa<State>();
  app.use(identifyRequest(settings.TRUSTED_PROXIES));
  app.use(sendErrors(telemetry.log));
  app.use(probes.routes());
  app.use(checkHost(settings));
  app.use(checkOrigin(settings));
  app.use(findPublicUrl(settings.PUBLIC_URL));
  app.use(routes.routes());
  if (oauth) app.use(oauth.discovery).use(oauth.router.routes());
  if (settings.SETUP_PAGE_ENABLED) app.use(setupPage(pages).routes());
  if (records)
    app
      .use(recordPage(pages).routes())
      .use(recordReports(recordOpener(records, settings, telemetry), requireToken, checks).routes())
      .use(recordRoutes(records, requireToken, settings, telemetry).routes());
  app.use(notFound(settings));

  // Only socket errors get past sendErrors, and Koa would print a stack for every client that hangs up.
  app.on('error', (error) => telemetry.log.debug(describeBug(error), 'a connection failed'));
  return app;
}

/** The guard that asks for a token, and the ways to get one that the settings allow. */
function waysIn(settings: Settings, { sendLogin, storage, refusedTokens, telemetry }: AppParts) {
  if (!settings.AUTH_ENABLED) return { requireToken: admitAnyone };
  const verify = createVerifyToken(settings);
  const signIn = settings.LOGIN_ENABLED ? createSignIn(sendLogin, verify, storage, telemetry) : undefined;
  const oauth =
    signIn && settings.OAUTH_ENABLED
      ? createOAuth(settings, { signIn, verify, storage, log: telemetry.log })
      : undefined;
  return {
    requireToken: authenticate(oauth ?? { identify: verify }, refusedTokens, telemetry),
    signIn,
    oauth,
  };
}
