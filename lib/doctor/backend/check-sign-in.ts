import type { Connection } from '../../server/backend/connection.ts';
import { login } from '../../server/backend/login.ts';
import type { GivenCredentials } from '../../client/sign-in/credentials.ts';
import { TOKEN_SHAPE } from '../../client/sign-in/sign-in.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { LoginSettings } from './check-login-route.ts';

const { pass, fail, skip } = verdicts('sign-in');

/** Gets a token for the later checks. A password is tried once, so that no account is locked. */
export async function checkSignIn(
  connection: Connection,
  route: LoginSettings | undefined,
  { token, username, password }: GivenCredentials,
): Promise<{ finding: Finding; token?: string }> {
  if (token !== undefined) {
    return TOKEN_SHAPE.test(token)
      ? { finding: skip('MCP_TOKEN is set, so no password was tried.'), token }
      : { finding: fail('MCP_TOKEN holds characters that no token has.', 'Copy the whole token again.') };
  }
  if (username === undefined && password === undefined) {
    return {
      finding: skip(
        'To check the secret and a real answer, set MCP_USERNAME and MCP_PASSWORD, or MCP_TOKEN.',
      ),
    };
  }
  if (username === undefined || password === undefined) {
    return { finding: fail('Only one of MCP_USERNAME and MCP_PASSWORD is set.', 'Set both.') };
  }
  if (!route) return { finding: skip('There is no login route to try. MCP_TOKEN would do instead.') };

  const result = await login(connection, route, { username, password });
  if (result.kind === 'token') {
    return { finding: pass(`Signed in as ${username} at ${route.BACKEND_LOGIN_PATH}.`), token: result.token };
  }
  const [cause, fix] = {
    wrong_password: [
      'refused the username or password',
      'Correct MCP_USERNAME and MCP_PASSWORD. They were tried once.',
    ],
    forbidden: ['refused the account', 'Check that it is not disabled, and that no firewall is in the way.'],
    wrong_route: ['sent no access_token', 'Check BACKEND_LOGIN_PATH and BACKEND_LOGIN_FORMAT.'],
    throttled: ['is limiting sign-ins', 'Wait, then run doctor again.'],
    failed: ['failed', "Read the backend's log."],
  }[result.kind];
  return { finding: fail(`${route.BACKEND_LOGIN_PATH} ${cause} (HTTP ${result.status}).`, fix) };
}
