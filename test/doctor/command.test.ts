import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { runCommand } from '../cli/in-process.ts';
import { runCli, useFolder } from '../support/cli.ts';
import { SECRET, tokenFor } from '../support/tokens.ts';
import { PASSWORD, startFastApi } from './fastapi.ts';

describe('the doctor command', () => {
  const folder = useFolder();
  const token = tokenFor();
  let backend;
  before(async () => {
    backend = await startFastApi({
      token,
      reply: { answer: '答', sources: [{ doc_title: 't', text: '文', 'a\u001b[2J': 1 }] },
    });
  });
  after(() => backend.stop());

  it('shows where each setting came from, and no secret or control character', async () => {
    writeFileSync(folder.file('backend.env'), `THEIR_KEY=${SECRET}\n`);
    writeFileSync(folder.file('ours.env'), 'JWT_SECRET=${THEIR_KEY}\n');
    const env = { BACKEND_URL: backend.url, MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };
    const args = ['doctor', '--config', 'ours.env', '--backend-env', 'backend.env'];
    const { code, stdout, stderr } = await runCli(args, { env, cwd: folder.path });
    assert.equal(code, 0);
    assert.match(
      stdout,
      /BACKEND_URL .*\(environment\)[^]*JWT_SECRET +\*+ \(ours\.env, line 1\)[^]*0 failed/,
    );
    for (const hidden of [SECRET, PASSWORD, token, '\u001b']) assert.ok(!(stdout + stderr).includes(hidden));
  });

  it('exits with 1 on a failure, which --json gives with its fix', async () => {
    writeFileSync(folder.file('empty'), '');
    const env = { BACKEND_URL: backend.url, JWT_SECRET: 'wrong', MCP_TOKEN: token };
    const { code, stdout } = await runCommand(['doctor', '--json', '--config', folder.file('empty')], env);
    const { version, ok, checks } = JSON.parse(stdout);
    assert.deepEqual([code, version, ok], [1, 1, false]);
    assert.match(checks.find(({ status }) => status === 'fail').fix, /--backend-env/);
  });

  it("says so when --url names the backend instead of the sidecar, and masks the user's secrets", async () => {
    const env = { HOME: folder.path, USERPROFILE: folder.path, MCP_TOKEN: token };
    const { code, stdout } = await runCommand(['doctor', '--url', backend.url], env);
    assert.equal(code, 1);
    assert.match(stdout, /MCP_TOKEN +\*+[^]*FAIL +sidecar .*not the regulations service/);
  });

  it('refuses --url together with a settings file', async () => {
    const { code, stderr } = await runCommand(['doctor', '--url', backend.url, '--config', 'x']);
    assert.equal(code, 2);
    assert.match(stderr, /one or the other/);
  });
});
