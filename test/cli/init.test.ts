import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { scratchFolder } from '../client/init/scratch.ts';
import { runCommand } from './in-process.ts';

// The one-file client, as users run it: this also shows that the JSON library survives bundling.
const ONE_FILE = new URL('../../dist/downloads/ai-regulations-mcp.mjs', import.meta.url);
const ADDRESS = 'regs.example:8001';
const ENDPOINT = 'http://regs.example:8001/mcp/';
const SECRETS = { MCP_TOKEN: 'secret-token', MCP_USERNAME: 'li', MCP_PASSWORD: 'secret-password' };

describe('init', () => {
  const home = scratchFolder();
  let program = '';
  beforeEach(() => {
    program = home.write('下载 files/ai-regulations-mcp.mjs', readFileSync(ONE_FILE));
  });

  function init(args: string[], variables: object = {}) {
    const root = home.path();
    const env = { HOME: root, USERPROFILE: root, APPDATA: root, LOCALAPPDATA: root, ...variables };
    return spawnSync(process.execPath, [program, 'init', ...args], { cwd: root, env, encoding: 'utf8' });
  }
  const read = (name: string) => readFileSync(home.path(name), 'utf8');
  const serverIn = (text: string) => JSON.parse(text).mcpServers['ai-regulations'];

  it('writes an entry that starts the bridge by absolute paths, with no secret, and says how to sign in', () => {
    const { status, stdout } = init(['cursor', '--url', ADDRESS], SECRETS);
    assert.equal(status, 0);
    assert.deepEqual(serverIn(read('.cursor/mcp.json')), {
      type: 'stdio',
      command: process.execPath,
      args: [program, 'connect', ENDPOINT],
    });
    assert.ok(stdout.includes(home.path('.cursor/mcp.json')));
    assert.match(stdout, /login.*http:\/\/regs\.example:8001\//);
    assert.match(init(['Cursor'], { MCP_URL: ENDPOINT }).stdout, /Nothing was changed/);
  });

  it('has VS Code prompt for the username and the password', () => {
    init(['vscode', '--url', ADDRESS], SECRETS);
    const { servers, inputs } = JSON.parse(read('.vscode/mcp.json'));
    assert.deepEqual(servers['ai-regulations'].env, {
      MCP_USERNAME: `\${input:${inputs[0].id}}`,
      MCP_PASSWORD: `\${input:${inputs[1].id}}`,
    });
    assert.equal(inputs[1].password, true);
  });

  it("writes a direct entry with the client's own placeholder, and says to close Claude Code", () => {
    const { stdout } = init(['claude-code', '--url', ADDRESS, '--http', '--user'], SECRETS);
    assert.match(stdout, /If Claude Code is running.*Close it/);
    assert.deepEqual(serverIn(read('.claude.json')), {
      type: 'http',
      url: ENDPOINT,
      headers: { Authorization: 'Bearer ${MCP_TOKEN}' },
    });
  });

  it('writes only the URL for browser sign-in', async () => {
    const url = 'https://regs.example/mcp/';
    for (const [client, config] of Object.entries({
      vscode: { servers: { 'ai-regulations': { type: 'http', url } } },
      cursor: { mcpServers: { 'ai-regulations': { url } } },
      'claude-code': { mcpServers: { 'ai-regulations': { type: 'http', url } } },
      'cherry-studio': { mcpServers: { 'ai-regulations': { type: 'streamableHttp', baseUrl: url } } },
    })) {
      const { stdout, stderr } = await runCommand([
        'init',
        client,
        '--url',
        'https://regs.example',
        '--browser',
        '--print',
      ]);
      assert.deepEqual(JSON.parse(stdout), config);
      assert.match(stderr, /sign in, in your browser/);
    }
  });

  it("takes an earlier entry's token or bridge away for browser sign-in, and keeps other headers", async () => {
    const url = 'http://localhost:8001/mcp/';
    const edit = (...flags) =>
      runCommand(['init', 'cursor', '--url', url, '--file', home.path('mcp.json'), ...flags]);
    for (const earlier of [[], ['--http']]) {
      await edit(...earlier);
      assert.match((await edit('--browser')).stdout, /Removed from the earlier entry/);
      assert.deepEqual(serverIn(read('mcp.json')), { url });
    }
    const headers = { authorization: 'Bearer old', 'X-Site': 'a' };
    home.write('mcp.json', JSON.stringify({ mcpServers: { 'ai-regulations': { url, headers } } }));
    await edit('--browser');
    assert.deepEqual(serverIn(read('mcp.json')), { url, headers: { 'X-Site': 'a' } });
  });

  it('leaves the old config in place when only a part of the new one can be written', function () {
    if (process.platform === 'win32') this.skip();
    const old = JSON.stringify({ note: 'x'.repeat(480) });
    const path = home.write('own.json', old);
    const command = [process.execPath, program, 'init', 'cursor', '--url', ADDRESS, '--file', path];
    // Files end at 512 bytes, as on a disk that fills up.
    const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...command], {
      env: { POSIXLY_CORRECT: '1' },
    });
    assert.match(String(stderr), /was not changed: the disk is full/);
    assert.equal(read('own.json'), old);
  });

  it('prints only JSON on stdout and writes nothing, for --print and for Cherry Studio', () => {
    for (const args of [['claude-desktop', '--print'], ['cherry-studio']]) {
      assert.equal(serverIn(init([...args, '--url', ADDRESS]).stdout).args[2], ENDPOINT);
    }
    assert.deepEqual(readdirSync(home.path()), ['下载 files']);
  });

  it('says when it converted a file, and when the client may not read its comments', () => {
    home.write('own.json', Buffer.from('\ufeff{} // 备注', 'utf16le'));
    const { stdout } = init(['claude-desktop', '--url', ADDRESS, '--file', 'own.json']);
    assert.match(stdout, /own\.json\.bak\nThe file is now UTF-8.*\nWarning: the file has comments/);
    assert.ok(read('own.json').endsWith('} // 备注'));
  });

  it("carries the shell's CA file and proxy into the entry, unless the proxy holds a password", () => {
    const print = (env: object) => init(['cursor', '--url', ADDRESS, '--print'], env);
    assert.deepEqual(serverIn(print({ MCP_CA_FILE: 'ca.pem', MCP_PROXY: 'http://proxy:3128' }).stdout).env, {
      MCP_PROXY: 'http://proxy:3128',
      MCP_CA_FILE: home.path('ca.pem'),
    });
    const { stdout, stderr } = print({ MCP_PROXY: 'http://li:secret@proxy:3128' });
    assert.doesNotMatch(stdout + stderr, /secret/);
    assert.match(stderr, /MCP_PROXY holds a password/);
  });

  it("copies the bridge out of npx's cache, or warns when it may not write", () => {
    const installed = '.npm/_npx/1a2b/node_modules/ai-regulations-mcp/dist';
    home.write(`${installed}/downloads/ai-regulations-mcp.mjs`, 'the one file');
    program = home.write(`${installed}/cli/main.mjs`, readFileSync(ONE_FILE));
    assert.match(init(['cursor', '--url', ADDRESS, '--print']).stderr, /points into npx's temporary cache/);

    init(['cursor', '--url', ADDRESS]);
    const [copy] = serverIn(read('.cursor/mcp.json')).args;
    assert.doesNotMatch(dirname(copy), /_npx/);
    assert.equal(readFileSync(copy, 'utf8'), 'the one file');
  });

  it("names the real file when it is started through npm's link", function () {
    if (process.platform === 'win32') this.skip();
    const real = program;
    symlinkSync(real, (program = home.path('link')));
    assert.equal(serverIn(init(['cursor', '--url', ADDRESS, '--print']).stdout).args[0], real);
  });

  for (const [args, cause] of [
    [['--url', ADDRESS], /Name the client: one of claude-desktop/],
    [['notepad', '--url', ADDRESS], /Name the client/],
    [['cursor'], /--url/],
    [['cursor', '--url', 'http://li:secret@regs.example/'], /must not hold a username or password/],
    [['cursor', '--url', ADDRESS, '--file', ''], /--file is empty/],
    [['claude-desktop', '--url', ADDRESS, '--http'], /Leave out --http/],
    [['claude-desktop', '--url', ADDRESS, '--browser'], /Install the extension from http:\/\/regs/],
    [['cursor', '--url', ADDRESS, '--browser'], /needs HTTPS/],
    [['cursor', '--url', ADDRESS, '--browser', '--http'], /one or the other/],
  ] as const) {
    it(`exits with 2 and the cause for: ${args.join(' ')}`, async () => {
      const { code, stderr } = await runCommand(['init', '--file', home.path('.cursor'), ...args]);
      assert.equal(code, 2);
      assert.match(stderr, cause);
      assert.equal(existsSync(home.path('.cursor')), false);
    });
  }
});
