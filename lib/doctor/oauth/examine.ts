import { SidecarFailure } from '../../client/link/failure.ts';
import type { Route } from '../../client/link/route.ts';
import type { Account } from '../../client/sign-in/sign-in.ts';
import { type Finding, verdicts } from '../finding.ts';
import { checkDiscovery } from './check-discovery.ts';
import { checkFlow } from './check-flow.ts';
import { answered, ping } from './visit.ts';

const { warn, fail } = verdicts('discovery');

const START_IT =
  'Browser sign-in is tried on the running sidecar. Start serve and its proxy, and run doctor again.';

export interface WalkOptions {
  /** Only one whose password is known to be right, so that doctor locks no account. */
  account?: Account;
  /** The settings turn browser sign-in on. Otherwise its faults are only warnings, since there are other ways in. */
  expected?: boolean;
}

/** Walks browser sign-in at a running sidecar. A sidecar that offers none, and need not, gives no finding. */
export async function* examineBrowserSignIn(
  route: Route,
  { account, expected = false }: WalkOptions,
): AsyncGenerator<Finding> {
  const weighed = (finding: Finding): Finding =>
    finding.status === 'fail' && !expected ? { ...finding, status: 'warn' } : finding;
  let reached = false;
  try {
    const refusal = await ping(route);
    reached = true;
    const resourceMetadata = /resource_metadata="([^"]+)"/.exec(
      refusal.header('www-authenticate') ?? '',
    )?.[1];
    if (resourceMetadata !== undefined) {
      const { finding, endpoints } = await checkDiscovery(route, resourceMetadata);
      yield weighed(finding);
      if (endpoints) yield weighed(await checkFlow(route, endpoints, account));
    } else if (expected && refusal.status >= 500) {
      yield warn(`${route.url.href} ${answered(refusal)}`, START_IT);
    } else if (expected) {
      yield fail(
        `${route.url.href} offers no browser sign-in. It ${answered(refusal)}`,
        'Restart serve with these settings, and check that PUBLIC_URL leads to it.',
      );
    }
  } catch (error) {
    if (!(error instanceof SidecarFailure)) throw error;
    // An operator often runs doctor before the first start.
    yield reached ? weighed(fail(error.message)) : warn(error.message, error.passing ? START_IT : undefined);
  }
}
