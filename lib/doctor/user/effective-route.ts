import { readCredentials } from '../../client/sign-in/credentials.ts';
import type { Route } from '../../client/link/route.ts';
import { bareVariable } from '../../client/variables.ts';
import { type EffectiveSetting, MASK } from '../shown-setting.ts';

/** The client's variables that are in effect. */
export function effectiveRoute({ url, proxy }: Route, env: NodeJS.ProcessEnv): EffectiveSetting[] {
  const { token, username, password } = readCredentials(env);
  const variables = {
    // The origin leaves out the proxy's password.
    MCP_PROXY: proxy?.origin,
    MCP_CA_FILE: bareVariable(env, 'MCP_CA_FILE'),
    MCP_TOKEN: token && MASK,
    MCP_USERNAME: username,
    MCP_PASSWORD: password && MASK,
  };
  return [
    { name: 'MCP_URL', value: url.href, origin: '--url' },
    ...Object.entries(variables).flatMap(([name, value]) =>
      value ? [{ name, value, origin: 'environment' }] : [],
    ),
  ];
}
