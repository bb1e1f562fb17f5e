// The two ways to a token.
import { type Call, Fault, readJson, request } from './request.ts';
import { listTools } from './tools.ts';

export async function logIn(username: string, password: string, call: Call): Promise<string> {
  const response = await request('login', call, { username, password });
  const { access_token } = await readJson<{ access_token?: unknown }>(response);
  if (typeof access_token !== 'string') throw new Fault('not_the_sidecar', response);
  return access_token;
}

/** The token in what a user pasted, if the sidecar takes it. Asking costs the backend nothing. */
export async function acceptPasted(text: string, call: Call): Promise<string> {
  const token = text
    .replace(/["'“”‘’]/g, '')
    .replace(/^\s*Bearer\s/i, '')
    .replace(/[\s\p{Cf}]/gu, '');
  // A header can hold nothing else.
  if (!/^[!-~]+$/.test(token)) throw new Fault('invalid_token');
  await listTools({ ...call, token });
  return token;
}
