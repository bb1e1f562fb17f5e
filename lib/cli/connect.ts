import { Relay } from '../client/bridge/relay.ts';
import { serveStdio } from '../client/bridge/stdio.ts';
import { Credentials, readCredentials } from '../client/sign-in/credentials.ts';
import { Link } from '../client/link/link.ts';
import { chooseUrl, plainTextWarning, readRoute } from '../client/link/route.ts';
import { PACKAGE_NAME, VERSION } from '../product.ts';
import { oneLine } from '../text/printable.ts';
import { parseFlags } from './command.ts';
import { snapshot } from './snapshot.ts';

export const usage = `Usage: ${PACKAGE_NAME} connect URL

The stdio bridge, for an MCP client to start. Relays its messages to the sidecar at URL (default: MCP_URL).

Signs in with MCP_TOKEN, or MCP_USERNAME and MCP_PASSWORD, or the sign-in that login saved.
Goes direct unless MCP_PROXY names a proxy. MCP_CA_FILE names a company CA to trust.`;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { positionals } = parseFlags(args, { usage, options: {}, maxPositionals: 1 });
  const route = readRoute(chooseUrl(positionals[0], env), env);
  const link = new Link(route, new Credentials(route, env), {
    onWait: (cause) => log(`Waiting for the regulations service to restart (${cause.code}).`),
  });

  // A client that has closed our log still deserves its answers.
  process.stderr.on('error', () => {});
  log(`Version ${VERSION}, relaying to ${route.url.href}`);
  const warning = plainTextWarning(route);
  if (warning && readCredentials(env).password !== undefined) log(warning);

  await serveStdio(new Relay(link, { snapshot, log }), process.stdin, process.stdout);
  // A sign-in or a name lookup may still be under way, and nobody is left to want it.
  setTimeout(() => process.exit(0), 250).unref();
  return 0;
}

function log(line: string): void {
  process.stderr.write(`${PACKAGE_NAME}: ${oneLine(line)}\n`);
}
