import type { Route } from '../../client/link/route.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn } = verdicts('proxy');

/** Our own commands ignore the system's proxy variables, but a client that connects by HTTP may obey them. */
export function checkProxy({ url, proxy }: Route, env: NodeJS.ProcessEnv): Finding {
  if (proxy) return pass(`Requests go through ${proxy.host} (MCP_PROXY).`);
  const names = [`${url.protocol.slice(0, -1)}_proxy`, 'all_proxy'].flatMap((name) => [
    name,
    name.toUpperCase(),
  ]);
  const name = names.find((each) => env[each]);
  if (name === undefined || isExempt(url, env.no_proxy || env.NO_PROXY || ''))
    return pass('Requests go direct.');
  return warn(
    `${name} is set. The bridge and these checks go direct, but a client with a direct HTTP entry may send its requests to that proxy.`,
    `Add ${url.hostname} to NO_PROXY. If the sidecar can only be reached through the proxy, set MCP_PROXY.`,
  );
}

function isExempt({ hostname, host }: URL, noProxy: string): boolean {
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ''))
    .some((entry) => entry === '*' || [hostname, host].some((name) => `.${name}`.endsWith(`.${entry}`)));
}
