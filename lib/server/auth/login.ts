import type { Guard } from '../http/context.ts';
import { readJson } from '../http/read-json.ts';
import { Refusal } from '../http/refusal.ts';
import type { SignIn } from './sign-in.ts';

/** `POST /login`: trades a username and password for the backend's token. */
export function login(signIn: SignIn): Guard {
  return async (ctx) => {
    const { credential } = await signIn(ctx, () => readJson(ctx));
    const expires_in = Math.max(0, Math.floor(credential.expiresAt - Date.now() / 1000));
    ctx.set('Cache-Control', 'no-store');
    ctx.body = { access_token: credential.token, token_type: 'bearer', expires_in };
  };
}

export const loginDisabled: Guard = () => {
  throw new Refusal(
    404,
    'login_disabled',
    'This server offers no sign-in. Use a token from the backend, if it asks for one.',
  );
};
