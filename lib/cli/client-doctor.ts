// The user's half of `doctor`, which is all of it that the one-file client holds.
import { readRoute } from '../client/link/route.ts';
import { parseSidecarUrl } from '../client/link/sidecar-url.ts';
import { effectiveRoute } from '../doctor/user/effective-route.ts';
import { examineRoute } from '../doctor/user/examine.ts';
import { UsageError } from '../errors.ts';
import { PACKAGE_NAME } from '../product.ts';
import { type Checklist, printChecklist } from './checklist.ts';
import { parseFlags } from './command.ts';

export const usage = `Usage: ${PACKAGE_NAME} doctor --url URL [--json]

Checks the way from this PC to a sidecar: the proxy, the certificate, your sign-in and the tools.

  --url URL  The sidecar's address
  --json     Print the report as JSON

Signs in with MCP_TOKEN, or MCP_USERNAME and MCP_PASSWORD, or the sign-in that login saved.
The exit code is 1 if any check fails.`;

const options = { url: { type: 'string' }, json: { type: 'boolean' } } as const;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { url, json } = parseFlags(args, { usage, options }).values;
  if (url === undefined) throw new UsageError(`Give the sidecar's address with --url.\n\n${usage}`);
  return printChecklist(userSide(env, url), json);
}

export function userSide(env: NodeJS.ProcessEnv, url: string): Checklist {
  const route = readRoute(parseSidecarUrl(url), env);
  return { settings: effectiveRoute(route, env), checks: examineRoute(route, env) };
}
