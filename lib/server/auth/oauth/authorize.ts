import OAuth2Server from '@node-oauth/oauth2-server';
import type { Credential } from '../../caller.ts';
import type { Context, Guard } from '../../http/context.ts';
import { readForm } from '../../http/read-form.ts';
import { Refusal } from '../../http/refusal.ts';
import type { SignIn } from '../sign-in.ts';
import { type Asker, faultIn, findAsker, PARAMETERS } from './authorization-request.ts';
import type { ShowPage } from './form/show-page.ts';
import type { Grant } from './grants.ts';

/** Sealing adds a third, and the result must fit in the 16 KiB of headers that Node takes, here and in a client. */
const MAX_JWT_CHARS = 10_000;

interface AuthorizeParts {
  grants: OAuth2Server;
  signIn: SignIn;
  showPage: ShowPage;
  listedRedirects: string[] | undefined;
}

/**
 * The authorization endpoint. GET shows the form, which posts back to the same address. The request is in that
 * address both times, so any replica can take the next step.
 */
export function authorize({ grants, signIn, showPage, listedRedirects }: AuthorizeParts): Guard {
  async function answer(ctx: Context, query: URLSearchParams, asker: Asker): Promise<void> {
    const { publicUrl } = ctx.state;
    const state = query.get('state');
    const backWith = (parameters: Record<string, string>): string =>
      withParameters(asker.redirectUri, { ...parameters, ...(state && { state }), iss: publicUrl });

    const fault = faultIn(query, publicUrl);
    if (fault) return redirect(ctx, backWith(fault));
    const cancelUrl = backWith({ error: 'access_denied', error_description: 'The user cancelled.' });
    const form = { asker, cancelUrl, username: '' };
    if (ctx.method !== 'POST') return showPage(ctx, { form });

    async function readFields(): Promise<unknown> {
      const fields = Object.fromEntries(await readForm(ctx));
      form.username = fields.username ?? '';
      return fields;
    }
    try {
      const { credential } = await signIn(ctx, readFields, { client: asker.name, returnsTo: asker.place });
      redirect(ctx, backWith({ code: await issueCode(query, credential) }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showPage(ctx, { form, refusal: error });
    }
  }

  async function issueCode(query: URLSearchParams, { token, expiresAt }: Credential): Promise<string> {
    if (token.length > MAX_JWT_CHARS) {
      throw new Refusal(
        502,
        'token_too_long',
        `The password is right, but the backend's token has ${token.length} characters, and browser sign-in can carry ${MAX_JWT_CHARS}. Have the backend put fewer claims in it.`,
      );
    }
    const known = Object.fromEntries([...query].filter(([name]) => PARAMETERS.includes(name)));
    const grant: Grant = { jwt: token, jwtExpiresAt: expiresAt, redirectUri: known.redirect_uri };
    const { authorizationCode } = await grants.authorize(
      new OAuth2Server.Request({ method: 'POST', headers: {}, query: known }),
      new OAuth2Server.Response(),
      { authenticateHandler: { handle: () => grant } },
    );
    return authorizationCode;
  }

  return async (ctx) => {
    const query = new URLSearchParams(ctx.querystring);
    ctx.set('Cache-Control', 'no-store');
    try {
      await answer(ctx, query, findAsker(query, listedRedirects));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showPage(ctx, { refusal: error });
    }
  };
}

function withParameters(uri: string, parameters: Record<string, string>): string {
  const url = new URL(uri);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}

/** 303, or the browser would post the password on to the client. */
function redirect(ctx: Context, url: string): void {
  ctx.status = 303;
  ctx.set('Location', url);
}
