import { readCredentials } from '../client/sign-in/credentials.ts';
import { completeAccount } from '../client/sign-in/prompt.ts';
import { chooseUrl, homeOf, plainTextWarning, readRoute } from '../client/link/route.ts';
import { SignInFile } from '../client/sign-in/saved-sign-in.ts';
import { signIn } from '../client/sign-in/sign-in.ts';
import { PACKAGE_NAME } from '../product.ts';
import { printable } from '../text/printable.ts';
import { parseFlags } from './command.ts';

export const usage = `Usage: ${PACKAGE_NAME} login URL

Signs in to the sidecar at URL (default: MCP_URL), and saves the token for connect and ask.
The password is never saved.

Asks for the username and the password, unless MCP_USERNAME and MCP_PASSWORD give them.`;

export async function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { positionals } = parseFlags(args, { usage, options: {}, maxPositionals: 1 });
  const route = readRoute(chooseUrl(positionals[0], env), env);
  const warning = plainTextWarning(route);
  if (warning) process.stderr.write(`${warning}\n`);

  const account = await completeAccount(readCredentials(env), process.stdin, process.stderr);
  const grant = await signIn(route, account);
  const file = new SignInFile(route.url, env);
  file.save(account.username, grant);

  const until = grant.expiresAt === undefined ? '' : `, until ${new Date(grant.expiresAt).toLocaleString()}`;
  const report = [
    `Signed in to ${homeOf(route)} as ${account.username}${until}.`,
    `The token is in ${file.path}. A client that is running needs no restart.`,
  ];
  process.stdout.write(`${printable(report.join('\n'))}\n`);
  return 0;
}
