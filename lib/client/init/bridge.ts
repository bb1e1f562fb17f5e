import { copyFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ONE_FILE } from '../../contract/client-entry.ts';
import { CommandFailure, errorMessage } from '../../errors.ts';
import { PACKAGE_NAME } from '../../product.ts';
import { bareVariable } from '../variables.ts';
import { settingsFolder, type Machine } from './location.ts';

/** The file behind `process.argv[1]`, which may be npm's link to it, or lack its extension. */
export function runningFile(started: string): string {
  return realpathSync(existsSync(started) ? started : `${started}.js`);
}

/** npm may empty that cache at any time, and an entry that points into it then fails. */
export function isInNpxCache(file: string): boolean {
  return file.split(/[\\/]/).includes('_npx');
}

/** Copies the package's one-file client to a folder that lasts, and returns the copy's path. */
export function lastingCopy(bin: string, machine: Machine): string {
  const copy = join(settingsFolder(machine), PACKAGE_NAME, ONE_FILE);
  try {
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(join(dirname(bin), '..', 'downloads', ONE_FILE), copy);
    return copy;
  } catch (error) {
    throw new CommandFailure(
      `The bridge could not be copied out of npx's temporary cache (${errorMessage(error)}). Download ${ONE_FILE} from the setup page, and run init from that file.`,
    );
  }
}

/** The shell's way to the sidecar, which a desktop client does not inherit. Never a proxy's password. */
export function networkVariables({ env, cwd }: Machine): Record<string, string> {
  const proxy = bareVariable(env, 'MCP_PROXY');
  const caFile = bareVariable(env, 'MCP_CA_FILE');
  return {
    ...(proxy && !proxy.includes('@') && { MCP_PROXY: proxy }),
    ...(caFile && { MCP_CA_FILE: resolve(cwd, caFile) }),
  };
}
