// The two ways to a token.
import { type Attempt, Fault, readJson, request } from '../request.ts';
import { listTools } from '../tools.ts';

export interface User {
  /** Equal for two sign-ins of one user. */
  id: string;
  /** A pasted token may have none. */
  name?: string;
}

export interface SignedIn {
  token: string;
  user: User;
  /** By this computer's clock, which may be wrong. Absent if a pasted token does not tell. */
  expiresAt?: number;
}

export async function logIn(username: string, password: string, call: Attempt): Promise<SignedIn> {
  const response = await request('login', call, { username, password });
  const { access_token, expires_in } = await readJson<{ access_token?: string; expires_in: number }>(
    response,
  );
  if (!access_token) throw new Fault('not_the_sidecar', response);
  return {
    token: access_token,
    user: { id: username, name: username },
    expiresAt: Date.now() + expires_in * 1000,
  };
}

/** The token in what a user pasted, if the sidecar takes it. */
export async function acceptPasted(text: string, call: Attempt): Promise<SignedIn> {
  const token = text
    .replace(/["'“”‘’]/g, '')
    .replace(/^\s*Bearer\s/i, '')
    .replace(/[\s\p{Cf}]/gu, '');
  // A header can hold nothing else.
  if (!/^[!-~]+$/.test(token)) throw new Fault('invalid_token');
  const response = await listTools({ ...call, token });
  const claims = claimsOf(token);
  const left =
    Number(/"exp": ?(\d+)/.exec(claims)?.[1]) * 1000 - Date.parse(response.headers.get('Date') ?? '');
  const id = claims.replace(/"(?:exp|iat|nbf|jti)": ?[^,}]+/g, '');
  return { token, user: { id }, expiresAt: Number.isNaN(left) ? undefined : Date.now() + left };
}

/** As text, since parsing would round two long user ids to one. A token that is no JWT stands for itself. */
function claimsOf(token: string): string {
  const payload = /^eyJ[\w-]+\.([\w-]+)\.[\w-]+$/.exec(token)?.[1];
  return payload ? atob(payload.replaceAll('-', '+').replaceAll('_', '/')) : token;
}
