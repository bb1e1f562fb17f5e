import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBackend } from '../support/backend.ts';
import { SECRET } from '../support/tokens.ts';
import { search, send, textOf, until } from '../support/wire.ts';
import { freePort, newFolder, ROOT, run, useLater } from './programs.ts';

describe('an audit log that stops taking lines', () => {
  const later = useLater();

  async function startServe(stderr, settings = {}) {
    const backend = await startBackend();
    later(backend.stop);
    const port = String(await freePort());
    const child = spawn(process.execPath, ['dist/cli/main.js', 'serve', '--config', '/dev/null'], {
      cwd: ROOT,
      env: {
        BACKEND_URL: backend.url,
        JWT_SECRET: SECRET,
        MCP_PORT: port,
        RATE_LIMIT_PER_MINUTE: '0',
        AUDIT_QUESTION_TEXT: 'true',
        ...settings,
      },
      stdio: ['ignore', 'ignore', stderr],
    });
    const exited = once(child, 'exit');
    later(() => (child.kill('SIGKILL'), exited));
    const origin = `http://127.0.0.1:${port}`;
    const probe = async (path) => (await send(origin + path, { method: 'GET' })).json.status;
    await until(() => probe('/healthz').catch(() => false));

    const outcomes: string[] = [];
    async function ask() {
      // A long line fills the log in a few calls.
      const result = await search(`${origin}/mcp/`, '问'.repeat(1900));
      if (result.isError) assert.match(textOf(result), /audit log cannot be written/);
      outcomes.push(result.isError ? 'audit_failed' : result.structuredContent.status);
      return outcomes.at(-1);
    }

    /** Asks until the log is full, checks what the sidecar does then, and that it recovers after `free`. */
    async function fillAndFree(free) {
      // A failed call's line is shorter, and the first few may still fit.
      await until(
        async () => (await ask()) === 'audit_failed' && (await probe('/readyz')) !== 'ready',
        60_000,
      );
      const asked = backend.asked.length;
      for (let i = 0; i < 5; i++) assert.equal(await ask(), 'audit_failed');
      assert.deepEqual(
        [await probe('/healthz'), await probe('/readyz'), backend.asked.length],
        ['ok', 'audit_failed', asked],
      );
      await free();
      await until(async () => (await probe('/readyz')) === 'ready');
      assert.equal(await ask(), 'answered');
    }
    return { child, exited, outcomes, ask, fillAndFree };
  }

  const auditedIn = (text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ event }) => event === 'call')
      .map(({ outcome }) => outcome);

  /** A limit on the size of its files fails a process's writes just as a full disk does. */
  const limitFiles = ({ pid }, bytes) => run('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

  for (const where of ['stderr', 'AUDIT_LOG']) {
    it(`has one true line for each call when the disk behind ${where} fills and is freed`, async () => {
      const path = join(newFolder(later), 'log');
      const fd = openSync(path, 'w');
      later(() => closeSync(fd));
      const serve = await (where === 'stderr' ? startServe(fd) : startServe('ignore', { AUDIT_LOG: path }));
      await limitFiles(serve.child, 20_000);
      await serve.fillAndFree(() => limitFiles(serve.child, 'unlimited'));
      assert.deepEqual(auditedIn(readFileSync(path, 'utf8')), serve.outcomes);
    });
  }

  it('answers probes while nobody reads stderr, has one true line for each call after, and can stop meanwhile', async () => {
    const { child, exited, outcomes, ask, fillAndFree } = await startServe('pipe');
    let text = '';
    await fillAndFree(() => child.stderr!.setEncoding('utf8').on('data', (chunk) => (text += chunk)));
    await until(() => text.endsWith('\n') && auditedIn(text).length >= outcomes.length);
    assert.deepEqual(auditedIn(text), outcomes);

    child.stderr!.pause();
    await until(async () => (await ask()) === 'audit_failed', 60_000);
    child.kill('SIGTERM');
    assert.deepEqual(await exited, [0, null]);
  });

  it('does the same when AUDIT_LOG is a pipe', async () => {
    const path = join(newFolder(later), 'pipe');
    await run('mkfifo', [path]);
    // Open for writing too, so that the reader sees no end between two lines.
    const fd = openSync(path, 'r+');
    later(() => closeSync(fd));
    const { outcomes, fillAndFree } = await startServe('ignore', { AUDIT_LOG: path });
    let text = '';
    await fillAndFree(() => {
      const reader = spawn('cat', [path]);
      later(() => reader.kill());
      reader.stdout.setEncoding('utf8').on('data', (chunk) => (text += chunk));
    });
    await until(() => text.split('\n').length > outcomes.length);
    assert.deepEqual(auditedIn(text), outcomes);
  });

  it('fails no call while nobody reads stderr, if AUDIT_LOG is a file', async () => {
    const [pipe, path] = ['pipe', 'audit'].map((name) => join(newFolder(later), name));
    await run('mkfifo', [pipe]);
    const fd = openSync(pipe, constants.O_RDWR | constants.O_NONBLOCK);
    later(() => closeSync(fd));
    assert.throws(() => writeFileSync(fd, Buffer.alloc(2 ** 22)), { code: 'EAGAIN' });

    const { ask, outcomes } = await startServe(fd, { AUDIT_LOG: path, LOG_LEVEL: 'debug' });
    for (let i = 0; i < 5; i++) assert.equal(await ask(), 'answered');
    assert.deepEqual(auditedIn(readFileSync(path, 'utf8')), outcomes);
  });
});
