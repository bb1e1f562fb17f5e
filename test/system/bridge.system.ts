import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import jwt from 'jsonwebtoken';
import { searchWith, STDIO_CLIENTS, useExtension } from '../client/extension.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD, replyTo, startBackend } from '../support/backend.ts';
import { startServe } from '../support/cli.ts';
import { useStacks } from '../support/stack.ts';
import { now, SECRET, tokenFor } from '../support/tokens.ts';
import { textOf, until } from '../support/wire.ts';

describe('the bridge, from the unpacked extension', () => {
  const later = useCleanup();
  const startStack = useStacks();
  const extension = useExtension();

  it("serves the MCP Inspector's CLI", async () => {
    const inspector = process.env.INSPECTOR_BIN;
    assert.ok(
      inspector,
      'Set INSPECTOR_BIN to the mcp-inspector script of @modelcontextprotocol/inspector, and run on Node 22.',
    );
    const { url } = await startStack();
    const home = emptyHome(later);
    const { command, args, env } = await extension.launch({ url, username: 'li', password: PASSWORD }, home);
    const config = join(home.HOME, 'mcp.json');
    writeFileSync(config, JSON.stringify({ mcpServers: { bridge: { command, args, env } } }));

    const server = ['--cli', '--config', config, '--server', 'bridge'];
    const search = [
      '--method',
      'tools/call',
      '--tool-name',
      'search_regulations',
      '--tool-arg',
      'query=国六',
    ];
    const { stdout } = await promisify(execFile)(process.execPath, [inspector, ...server, ...search], {
      env: { ...process.env, ...home },
    });
    assert.equal(JSON.parse(stdout).structuredContent.answer, '国六 [1]');
  });

  it('searches without pause on tokens that live for 3 s, across a stop and a crash of the sidecar', async () => {
    const backend = await startBackend();
    later(backend.stop);
    backend.login = ({ username }) => ({ access_token: tokenFor(username, { exp: now() + 3 }) });
    // Like the real backend, and unlike the sidecar, it allows an expired token no leeway.
    backend.answer = async (body, res, req) => {
      if (jwt.decode(req.headers.authorization.replace('Bearer ', '')).exp <= now())
        return void res.writeHead(401).end();
      await sleep(100);
      return replyTo(body);
    };
    const settings = { BACKEND_URL: backend.url, JWT_SECRET: SECRET, RATE_LIMIT_PER_MINUTE: '0' };
    let sidecar = await startServe(settings);
    later(() => void sidecar.child.kill('SIGKILL'));
    const { url } = sidecar;

    const clients = [];
    for (const [username, start] of Object.entries(STDIO_CLIENTS)) {
      clients.push(
        await start(await extension.launch({ url, username, password: PASSWORD }, emptyHome(later)), later),
      );
    }
    const failures = [];
    const answers = clients.map(() => 0);
    let isOver = false;
    const searching = clients.map(async (client, i) => {
      while (!isOver) {
        const n = answers[i];
        const result = await searchWith(client, `问题 ${n}`);
        if (result.structuredContent?.answer !== `问题 ${n} [1]`) failures.push(textOf(result));
        answers[i]++;
      }
    });
    const allAnswered = () => {
      const before = [...answers];
      return until(() => answers.every((count, i) => count > before[i] + 4));
    };
    for (const signal of ['SIGTERM', 'SIGKILL']) {
      await allAnswered();
      sidecar.child.kill(signal);
      await sidecar.exited;
      sidecar = await startServe({ ...settings, MCP_PORT: new URL(url).port });
    }
    await allAnswered();
    await until(() => backend.logins.length >= 2 * clients.length);
    isOver = true;
    await Promise.all(searching);

    assert.deepEqual(failures, []);
    assert.ok(backend.logins.length < backend.asked.length / 2, 'a token served several searches');
  });
});
