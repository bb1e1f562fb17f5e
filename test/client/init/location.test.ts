import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import type { ClientId } from '../../../lib/contract/client-entry.ts';
import { configLocation } from '../../../lib/client/init/location.ts';
import { scratchFolder } from './scratch.ts';

const FILE = 'Claude/claude_desktop_config.json';
const inStore = (name: string) => `AppData/Local/Packages/${name}/LocalCache/Roaming/${FILE}`;

describe("finding a client's config", () => {
  const home = scratchFolder();
  const find = (client: ClientId, platform: NodeJS.Platform, scope: 'folder' | 'user' = 'folder', env = {}) =>
    configLocation(client, scope, { platform, env, home: home.path(), cwd: home.path('project') });
  const install = (name: string) => mkdirSync(home.path('AppData/Local/Packages', name), { recursive: true });

  for (const [client, platform, scope, expected] of [
    ['claude-desktop', 'win32', 'folder', `AppData/Roaming/${FILE}`],
    ['claude-desktop', 'darwin', 'folder', `Library/Application Support/${FILE}`],
    ['claude-desktop', 'linux', 'folder', `.config/${FILE}`],
    ['vscode', 'win32', 'folder', 'project/.vscode/mcp.json'],
    ['vscode', 'win32', 'user', 'AppData/Roaming/Code/User/mcp.json'],
    ['cursor', 'win32', 'folder', '.cursor/mcp.json'],
    ['claude-code', 'darwin', 'folder', 'project/.mcp.json'],
    ['claude-code', 'darwin', 'user', '.claude.json'],
  ] as const) {
    it(`is ${expected} for ${client} on ${platform}`, () => {
      assert.equal(find(client, platform, scope), home.path(expected));
    });
  }

  it('follows the variables that move the folders', () => {
    const moved = home.path('moved');
    assert.equal(find('claude-desktop', 'win32', 'user', { APPDATA: moved }), home.path('moved', FILE));
    assert.equal(
      find('claude-desktop', 'linux', 'user', { XDG_CONFIG_HOME: moved }),
      home.path('moved', FILE),
    );
    assert.equal(
      find('claude-code', 'linux', 'user', { CLAUDE_CONFIG_DIR: moved }),
      home.path('moved/.claude.json'),
    );
  });

  it("prefers a Store install's own file to the one in %APPDATA%", () => {
    home.write(`AppData/Roaming/${FILE}`, '{}');
    install('Claude_unused');
    const own = home.write(inStore('Claude_abc'), '{}');
    assert.equal(find('claude-desktop', 'win32'), own);
  });

  it('picks the Store folder for a fresh Store install', () => {
    install('Claude_abc');
    install('Microsoft.WindowsTerminal_xyz');
    assert.equal(find('claude-desktop', 'win32'), home.path(inStore('Claude_abc')));
  });

  it('does not hide a file in %APPDATA% behind a new one in the Store folder', () => {
    install('Claude_abc');
    const real = home.write(`AppData/Roaming/${FILE}`, '{}');
    assert.equal(find('claude-desktop', 'win32'), real);
  });

  it('asks which, when two Store installs have a config', () => {
    home.write(inStore('Claude_abc'), '{}');
    home.write(inStore('Claude_def'), '{}');
    assert.throws(() => find('claude-desktop', 'win32'), /--file:\n.*Claude_abc.*\n.*Claude_def/);
  });
});
