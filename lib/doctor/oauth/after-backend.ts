import { readRoute } from '../../client/link/route.ts';
import { readCredentials } from '../../client/sign-in/credentials.ts';
import type { Settings } from '../../server/config/settings.ts';
import type { Finding } from '../finding.ts';
import { examineBrowserSignIn } from './examine.ts';

/** The operator's checklist: the backend's checks, and then, if it is on, browser sign-in at PUBLIC_URL. */
export async function* thenBrowserSignIn(
  backendChecks: AsyncIterable<Finding>,
  { OAUTH_ENABLED, PUBLIC_URL }: Settings,
  env: NodeJS.ProcessEnv,
): AsyncGenerator<Finding> {
  let passwordIsRight = false;
  for await (const finding of backendChecks) {
    passwordIsRight ||= finding.check === 'sign-in' && finding.status === 'pass';
    yield finding;
  }
  if (!OAUTH_ENABLED) return;

  const { username, password } = readCredentials(env);
  const account = passwordIsRight && username && password ? { username, password } : undefined;
  yield* examineBrowserSignIn(readRoute(new URL(`${PUBLIC_URL}/mcp/`), env), { account, expected: true });
}
