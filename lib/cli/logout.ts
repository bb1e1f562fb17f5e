import { chooseUrl } from '../client/link/route.ts';
import { SignInFile } from '../client/sign-in/saved-sign-in.ts';
import { PACKAGE_NAME } from '../product.ts';
import { parseFlags } from './command.ts';

export const usage = `Usage: ${PACKAGE_NAME} logout URL

Deletes the sign-in that login saved for the sidecar at URL (default: MCP_URL).`;

export function run(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const { positionals } = parseFlags(args, { usage, options: {}, maxPositionals: 1 });
  const url = chooseUrl(positionals[0], env);
  const forgotten = new SignInFile(url, env).forget();
  process.stdout.write(
    forgotten ? `Signed out of ${url.origin}.\n` : `No sign-in is saved for ${url.origin}.\n`,
  );
  return Promise.resolve(0);
}
