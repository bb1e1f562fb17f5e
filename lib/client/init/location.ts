import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '../../errors.ts';
import type { ClientId } from '../../contract/client-entry.ts';

/** The PC that `init` runs on. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  cwd: string;
}

const DESKTOP_FILE = 'claude_desktop_config.json';

/** The file that a client reads. Undefined for Cherry Studio, which keeps its servers in a database. */
export function configLocation(
  client: ClientId,
  scope: 'folder' | 'user',
  machine: Machine,
): string | undefined {
  const { env, home, cwd } = machine;
  switch (client) {
    case 'claude-desktop':
      return storeInstallConfig(machine) ?? join(settingsFolder(machine), 'Claude', DESKTOP_FILE);
    case 'vscode':
      return scope === 'user'
        ? join(settingsFolder(machine), 'Code', 'User', 'mcp.json')
        : join(cwd, '.vscode', 'mcp.json');
    case 'cursor':
      return join(home, '.cursor', 'mcp.json');
    case 'claude-code':
      return scope === 'user' ? join(env.CLAUDE_CONFIG_DIR || home, '.claude.json') : join(cwd, '.mcp.json');
    case 'cherry-studio':
      return undefined;
  }
}

/** Where desktop programs keep a user's settings. */
export function settingsFolder({ platform, env, home }: Machine): string {
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

/** Windows gives a Store app its own copy of %APPDATA%, whose files hide the real ones from it. */
function storeInstallConfig(machine: Machine): string | undefined {
  const packages = join(machine.env.LOCALAPPDATA || join(machine.home, 'AppData', 'Local'), 'Packages');
  if (machine.platform !== 'win32' || !existsSync(packages)) return undefined;
  const installs = readdirSync(packages)
    .filter((name) => /^claude_/i.test(name))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude', DESKTOP_FILE));
  const withConfig = installs.filter((file) => existsSync(file));
  const inUse = withConfig.length > 0 ? withConfig : installs.filter((file) => existsSync(dirname(file)));
  // An app that replaced a classic install goes on using the real folder, which a new copy would hide.
  if (inUse.length === 0 && existsSync(join(settingsFolder(machine), 'Claude'))) return undefined;
  const candidates = inUse.length > 0 ? inUse : installs;
  if (candidates.length > 1) {
    throw new UsageError(
      `Claude Desktop is installed more than once. Choose its config with --file:\n  ${candidates.join('\n  ')}`,
    );
  }
  return candidates[0];
}
