import OAuth2Server from '@node-oauth/oauth2-server';
import type { Guard } from '../../http/context.ts';
import { readForm } from '../../http/read-form.ts';
import { Refusal } from '../../http/refusal.ts';
import { resourceFault } from './addresses.ts';

/** The token endpoint: trades a code and its PKCE verifier for an access token. */
export function exchangeCode(grants: OAuth2Server): Guard {
  return async (ctx) => {
    const form = await readForm(ctx);
    checkGrantType(form.get('grant_type'));
    const otherServer = resourceFault(form, ctx.state.publicUrl);
    if (otherServer) throw new Refusal(400, 'invalid_target', otherServer);

    const { method, headers } = ctx;
    const request = new OAuth2Server.Request({ method, headers, query: {}, body: Object.fromEntries(form) });
    const response = new OAuth2Server.Response();
    try {
      await grants.token(request, response);
    } catch (error) {
      if (!(error instanceof OAuth2Server.OAuthError) || error.code >= 500) throw error;
      throw new Refusal(error.code, error.name, `${error.message.replace(/\.$/, '')}. Sign in again.`);
    } finally {
      ctx.set(response.headers ?? {});
    }
    ctx.body = response.body;
  };
}

/** The library would answer other grants with `invalid_client`, at which clients discard their registration. */
function checkGrantType(type: string | null): void {
  if (type === 'authorization_code') return;
  if (type === 'refresh_token') {
    throw new Refusal(400, 'invalid_grant', 'This server issues no refresh tokens. Sign in again.');
  }
  const code = type ? 'unsupported_grant_type' : 'invalid_request';
  throw new Refusal(400, code, 'grant_type must be authorization_code.');
}
