import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { startBackend } from '../support/backend.ts';
import { startServe, useFolder } from '../support/cli.ts';
import { SECRET } from '../support/tokens.ts';
import { rpc, search, searchBody, send, textOf, until } from '../support/wire.ts';
import { runCommand } from './in-process.ts';

describe('serve', () => {
  const folder = useFolder();
  let backend, serve;
  beforeEach(async () => void (backend = await startBackend()));
  afterEach(async () => {
    serve?.child.kill('SIGKILL');
    await Promise.all([serve?.exited, backend.stop()]);
  });
  const start = async (env = {}, options = {}) =>
    (serve = await startServe(
      { BACKEND_URL: backend.url, JWT_SECRET: SECRET, ...env },
      { cwd: folder.path, ...options },
    ));
  const preload = (code) => {
    writeFileSync(folder.file('preload.mjs'), code);
    return `--import=${pathToFileURL(folder.file('preload.mjs')).href}`;
  };
  const readiness = async () => (await send(new URL('/readyz', serve.url), { method: 'GET' })).status;

  it('exits with 2 and no stack trace for wrong settings or usage', async () => {
    writeFileSync(folder.file('empty'), '');
    for (const [args, message] of [
      [['serve', '--config', folder.file('empty')], /MCP_PORT must be[^]*JWT_SECRET is not set/],
      [['serve', '--port', '1'], /--port[^]*Usage/],
      [['srve'], /no command "srve"/],
    ] as const) {
      const { code, stdout, stderr } = await runCommand(args, { MCP_PORT: 'x' });
      assert.deepEqual([code, stdout], [2, '']);
      assert.match(stderr, message);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
  });

  it('reads its files, logs JSON to stderr only, and loads no code for Redis, traces, metrics or the demo', async () => {
    writeFileSync(folder.file('.env'), 'JWT_SECRET=${KEY}\nINSTRUCTIONS_FILE=notes.md');
    writeFileSync(folder.file('backend.env'), `KEY=${SECRET}`);
    writeFileSync(folder.file('notes.md'), '只收录国标。');
    const list = folder.file('loaded');
    const hook = `import { appendFileSync } from 'node:fs';
        export const load = (url, context, next) => (appendFileSync(${JSON.stringify(list)}, url + '\\n'), next(url, context));`;
    writeFileSync(folder.file('hook.mjs'), hook);
    const watch = preload(`import { register } from 'node:module'; register('./hook.mjs', import.meta.url);`);
    // Node 26 deprecates register, and Node 20 has nothing else.
    const nodeArgs = [watch, '--disable-warning=DEP0205'];
    await start({ JWT_SECRET: undefined }, { args: ['--backend-env', 'backend.env'], nodeArgs });

    const body = rpc('initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 't', version: '1' },
    });
    assert.match((await send(serve.url, { body })).json.result.instructions, /只收录国标。$/);
    await search(serve.url, 'q');
    assert.equal(serve.stdout, '');
    for (const line of serve.stderr.trimEnd().split('\n')) assert.equal(typeof JSON.parse(line), 'object');
    const loaded = readFileSync(list, 'utf8');
    assert.match(loaded, /server\/sidecar\.js/);
    // SDK v2 itself imports OpenTelemetry's API package, which does nothing alone.
    assert.equal(
      loaded.match(/.*(ioredis|store\/redis-|@opentelemetry\/(?!api\/)|prom-client|dist\/demo).*/g),
      null,
    );
  });

  // Windows ends a process outright for these signals.
  (process.platform === 'win32' ? describe.skip : describe)('on a signal', () => {
    it('outlives SIGHUP; on SIGTERM fails queued questions, lets a sent one be collected, and audits every call', async () => {
      await start({ BACKEND_CONCURRENCY: '1', ANSWER_WAIT_MS: '1000', AUDIT_LOG: 'audit' });
      // Log rotation sends this.
      serve.child.kill('SIGHUP');
      const release = backend.hold();
      assert.equal((await search(serve.url, 'sent')).structuredContent.status, 'pending');
      const queued = search(serve.url, 'queued', { headers: { Connection: 'keep-alive' } });
      assert.equal(await readiness(), 200);
      serve.child.kill('SIGTERM');

      assert.match(textOf(await queued), /ask again/);
      assert.equal(await readiness(), 503);
      const throughProxy = await send(serve.url, {
        body: searchBody({ query: 'new' }),
        headers: { 'X-Can-Fail-Over': '1' },
      });
      assert.equal(throughProxy.status, 503);
      release();
      await until(() => backend.active === 0);
      assert.equal((await search(serve.url, 'sent')).structuredContent.answer, 'sent [1]');
      assert.equal((await serve.exited).code, 0);
      assert.deepEqual(readFileSync(folder.file('audit'), 'utf8').match(/(?<="outcome":")\w+/g), [
        'pending',
        'stopping',
        'stopping',
        'answered',
      ]);
      assert.equal(backend.asked.length, 1);
    });

    async function stopWhileWaiting(signal) {
      backend.hold();
      const waiting = search(serve.url, 'q');
      await until(() => backend.asked.length === 1);
      const repeat = setInterval(() => signal(), 100);
      assert.match(textOf(await waiting.finally(() => clearInterval(repeat))), /ask again/);
      await serve.exited;
    }

    it('ends a waiting call with an error when it is told again', async () => {
      await start();
      await stopWhileWaiting(() => serve.child.kill('SIGINT'));
      assert.equal(serve.child.exitCode, 0);
    });

    it('ends after the grace time, also while a file operation hangs', async () => {
      execFileSync('mkfifo', [folder.file('stuck')]);
      const nodeArgs = [preload(`import { readFile } from 'node:fs'; readFile('stuck', () => {});`)];
      await start({ SHUTDOWN_GRACE_MS: '50' }, { nodeArgs });
      await stopWhileWaiting(() => serve.child.killed || serve.child.kill('SIGTERM'));
      assert.match(serve.stderr, /the grace time is over[^]*"stopped"/);
      assert.equal(serve.child.signalCode, 'SIGKILL');
    });
  });
});
