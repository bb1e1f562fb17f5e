import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SignInFile } from '../../lib/client/sign-in/saved-sign-in.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD } from '../support/backend.ts';
import { startCli } from '../support/cli.ts';
import { useStacks } from '../support/stack.ts';
import { runCommand } from './in-process.ts';

describe('login and logout', () => {
  const later = useCleanup();
  const startStack = useStacks();
  let env;
  beforeEach(() => void (env = emptyHome(later)));
  const login = (url, password) => {
    const cli = startCli(['login', url], { env });
    cli.child.stdin.end(`李雷\r\n${password}\r\n`);
    return cli.exited;
  };

  it('save the token for this user alone, without the password, until logout', async () => {
    const { url } = await startStack();
    const { origin, host, port } = new URL(url);
    const { code, stdout, stderr } = await login(host, PASSWORD);
    assert.deepEqual([code, stderr], [0, '']);

    const path = join(env.HOME, '.ai-regulations-mcp', 'sign-ins', `http_127.0.0.1_${port}.json`);
    const { token, expires_at, ...rest } = JSON.parse(readFileSync(path, 'utf8'));
    assert.deepEqual(rest, { version: 1, origin, username: '李雷' });
    assert.ok(Date.parse(expires_at) > Date.now());
    assert.ok(!stdout.includes(token) && !stdout.includes(PASSWORD));
    assert.equal(readdirSync(dirname(path)).length, 1);
    if (process.platform !== 'win32') {
      assert.deepEqual([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777], [0o600, 0o700]);
    }

    assert.equal((await runCommand(['ask', '召回', '--url', url], env)).code, 0);
    assert.match((await runCommand(['logout', origin], env)).stdout, /^Signed out/);
    assert.ok(!existsSync(path));
  });

  it('keep the earlier sign-in when the password is wrong', async () => {
    const { url, backend } = await startStack();
    const file = new SignInFile(new URL(url), env);
    file.save('li', { token: 'earlier', expiresAt: undefined });
    const { code, stderr } = await runCommand(['login', url], {
      ...env,
      MCP_USERNAME: 'li',
      MCP_PASSWORD: 'hunter2',
    });
    assert.equal(code, 1);
    assert.match(stderr, /password/);
    assert.doesNotMatch(stderr, /hunter2/);
    assert.equal(backend.logins.length, 1);
    assert.equal(file.read().saved.token, 'earlier');
  });

  it('warn before asking for a password that would travel unencrypted', async () => {
    const cli = startCli(['login', 'regs.invalid'], { env });
    cli.child.stdin.end();
    assert.match((await cli.exited).stderr, /unencrypted.*No username/s);
  });

  it('name a folder that cannot be written', () => {
    writeFileSync(join(env.HOME, '.ai-regulations-mcp'), '');
    const file = new SignInFile(new URL('https://regs.example'), env);
    assert.throws(() => file.save('li', { token: 'x', expiresAt: undefined }), {
      name: 'CommandFailure',
      message: /Cannot write .*regs\.example/,
    });
  });

  it('take it calmly when there is nothing to forget', async () => {
    const { code, stdout } = await runCommand(['logout', 'regs.example'], env);
    assert.deepEqual([code, stdout], [0, 'No sign-in is saved for http://regs.example.\n']);
  });
});
