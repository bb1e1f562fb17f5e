import type { Route } from '../../client/link/route.ts';
import { type Finding, verdicts } from '../finding.ts';
import { ping } from './ping.ts';

const reach = verdicts('sidecar');
const host = verdicts('host');

/** Knocks without a token. The Host check comes first, so a 401 shows that it passed. */
export async function checkSidecar(route: Route): Promise<{ findings: Finding[]; wantsToken?: boolean }> {
  const failure = await ping(route);
  const reached = reach.pass(`${route.url.href} answers.`);
  if (failure?.code === 'host_not_allowed') return { findings: [reached, host.fail(failure.message)] };
  if (failure && failure.code !== 'invalid_token') return { findings: [reach.fail(failure.message)] };
  return {
    findings: [reached, host.pass(`It accepts the name ${route.url.host}.`)],
    wantsToken: failure !== undefined,
  };
}
