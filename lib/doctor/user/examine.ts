import { Credentials, readCredentials } from '../../client/sign-in/credentials.ts';
import type { Route } from '../../client/link/route.ts';
import type { Finding } from '../finding.ts';
import { examineBrowserSignIn } from '../oauth/examine.ts';
import { checkEncryption } from './check-encryption.ts';
import { checkProxy } from './check-proxy.ts';
import { checkSidecar } from './check-sidecar.ts';
import { checkSignIn } from './check-sign-in.ts';
import { checkTools } from './check-tools.ts';

/** A user's checklist, in order: the way from this PC to a sidecar, as `connect` takes it and then as a browser does. */
export async function* examineRoute(route: Route, env: NodeJS.ProcessEnv): AsyncGenerator<Finding> {
  const credentials = new Credentials(route, env);
  yield checkProxy(route, env);
  yield checkEncryption(route);

  const { findings, wantsToken } = await checkSidecar(route);
  yield* findings;
  if (wantsToken === undefined) return;

  const { finding, token } = await checkSignIn(
    route,
    wantsToken ? credentials : undefined,
    readCredentials(env),
  );
  yield finding;
  if (finding.status !== 'fail') yield await checkTools(route, token);
  if (wantsToken) yield* examineBrowserSignIn(route, { account: credentials.acceptedAccount });
}
