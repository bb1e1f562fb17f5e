// Browser sign-in, by the MCP authorization specification. It stores nothing: ids, codes and tokens carry their own
// content, so a restart or another replica signs nobody out.
import Router from '@koa/router';
import type { Settings } from '../../config/settings.ts';
import { sharedSecret } from '../../config/verification-key.ts';
import type { Guard, State } from '../../http/context.ts';
import { only } from '../../http/send-errors.ts';
import type { Storage } from '../../store/store.ts';
import type { Log } from '../../telemetry/log.ts';
import type { TokenCheck } from '../authenticate.ts';
import type { SignIn } from '../sign-in.ts';
import type { VerifyToken } from '../verify-token.ts';
import { createAccessTokens, identifyEither } from './access-tokens.ts';
import { PATHS } from './addresses.ts';
import { authorize } from './authorize.ts';
import { discovery, resourceMetadataFor } from './discovery.ts';
import { exchangeCode } from './exchange-code.ts';
import { createShowPage } from './form/show-page.ts';
import { createGrants } from './grants.ts';
import { register } from './register.ts';

interface OAuthParts {
  signIn: SignIn;
  verify: VerifyToken;
  storage: Storage;
  log: Log;
}

export interface OAuth extends TokenCheck {
  discovery: Guard;
  router: Router<State>;
}

export function createOAuth(settings: Settings, { signIn, verify, storage, log }: OAuthParts): OAuth {
  const { PUBLIC_URL: publicUrl, OAUTH_REDIRECT_URIS: listedRedirects } = settings;
  const secret = settings.OAUTH_SECRET ?? sharedSecret(settings);
  if (!publicUrl || !secret) throw new Error('Browser sign-in needs PUBLIC_URL and a secret.');

  const audience = `${publicUrl}/mcp`;
  const tokens = createAccessTokens(secret, audience);
  const hasRedis = settings.REDIS_URL !== undefined;
  const grants = createGrants({ secret, audience, listedRedirects, tokens, storage, hasRedis, log });
  const showPage = createShowPage(log);

  return {
    discovery: discovery(publicUrl),
    router: new Router<State>()
      .all(PATHS.register, only('POST'), register(listedRedirects))
      .all(
        PATHS.authorize,
        only('GET', 'HEAD', 'POST'),
        authorize({ grants, signIn, showPage, listedRedirects }),
      )
      .all(PATHS.token, only('POST'), exchangeCode(grants)),
    identify: identifyEither(tokens, verify),
    resourceMetadataFor,
  };
}
