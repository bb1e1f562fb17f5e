import type { Credentials, GivenCredentials } from '../../client/sign-in/credentials.ts';
import { SidecarFailure } from '../../client/link/failure.ts';
import type { Route } from '../../client/link/route.ts';
import { type Finding, verdicts } from '../finding.ts';
import { ping } from './ping.ts';

const { pass, fail, skip } = verdicts('sign-in');

/** Tries the bridge's first choice of sign-in, once. There are no `credentials` where the sidecar wants none. */
export async function checkSignIn(
  route: Route,
  credentials: Credentials | undefined,
  given: GivenCredentials,
): Promise<{ finding: Finding; token?: string }> {
  if (!credentials) return { finding: skip('This sidecar asks for no token.') };
  try {
    const token = await credentials.current();
    const failure = await ping(route, token);
    if (failure) throw failure.code === 'invalid_token' ? credentials.refused(token, failure) : failure;
    const source = given.token
      ? 'MCP_TOKEN'
      : given.username
        ? `The sign-in of ${given.username}`
        : 'The saved sign-in';
    return { finding: pass(`${source} is accepted.`), token };
  } catch (error) {
    if (!(error instanceof SidecarFailure)) throw error;
    return { finding: fail(error.message) };
  }
}
