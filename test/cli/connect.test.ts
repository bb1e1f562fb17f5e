import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { snapshot } from '../../lib/cli/snapshot.ts';
import { snapshotResponse } from '../../lib/client/bridge/offline.ts';
import { Link } from '../../lib/client/link/link.ts';
import { fixedToken } from '../../lib/client/link/token-source.ts';
import { Credentials } from '../../lib/client/sign-in/credentials.ts';
import { emptyHome, scriptedSidecar, useCleanup } from '../client/scripted-sidecar.ts';
import { startCli } from '../support/cli.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { rpc, searchBody, send, stateless, until } from '../support/wire.ts';
import { runCommand } from './in-process.ts';

const LISTS = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'];

describe('connect', () => {
  const later = useCleanup();
  const startStack = useStacks();
  const start = (args, env) => {
    const cli = startCli(['connect', ...args], { env: { ...emptyHome(later), ...env } });
    later(() => void cli.child.kill());
    return Object.assign(cli, { send: (message) => cli.child.stdin.write(`${JSON.stringify(message)}\n`) });
  };

  describe('has a snapshot that answers as the live sidecar does', () => {
    const offline = (request) => JSON.parse(JSON.stringify(snapshotResponse(request, snapshot)));

    it('in the initialize era', async () => {
      const { url } = await startStack();
      const handshakes = [...snapshot.versions.initialize, '2099-01-01'].map((protocolVersion) =>
        rpc('initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } }),
      );
      for (const body of [...handshakes, ...[...LISTS, 'ping'].map((method) => rpc(method))]) {
        assert.deepEqual(offline(body), (await send(url, { body })).json);
      }
    });

    it('in 2026-07-28, but is not to be cached', async () => {
      const { url } = await startStack();
      for (const method of ['server/discover', ...LISTS]) {
        const request = stateless(rpc(method));
        const { result } = (await send(url, request)).json;
        assert.deepEqual(offline(request.body).result, { ...result, ttlMs: 0 });
      }
    });

    it('for a version from the future', async () => {
      const { url } = await startStack();
      const _meta = { 'io.modelcontextprotocol/protocolVersion': '2099-01-01' };
      const request = stateless(rpc('server/discover', { _meta }), { 'MCP-Protocol-Version': '2099-01-01' });
      assert.deepEqual(offline(request.body), (await send(url, request)).json);
    });
  });

  it("relays a slow call's progress in both eras, writes only JSON-RPC, and exits when stdin closes", async () => {
    const { url, backend } = await startStack();
    const clock = FakeTimers.install({
      toFake: ['setInterval', 'clearInterval'],
      shouldClearNativeTimers: true,
    });
    later(() => clock.uninstall());
    const proxy = await scriptedSidecar(later);
    const token = tokenFor();
    const release = backend.hold();
    const cli = start([], {
      MCP_URL: url,
      MCP_TOKEN: token,
      HTTP_PROXY: proxy.url.origin,
      http_proxy: proxy.url.origin,
    });
    const written = (key) =>
      cli.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)[key])
        .filter(Boolean);
    cli.send(searchBody({ query: '召回' }, { progressToken: 0 }));
    cli.send(stateless({ ...searchBody({ query: '三包' }, { progressToken: 1 }), id: 2 }).body);
    await until(() => backend.active === 2);
    clock.tick(2000);
    await until(() => new Set(written('params').map(({ progressToken }) => progressToken)).size === 2);
    release();
    await until(() => written('result').length === 2);
    cli.child.stdin.end();

    const { code, stderr } = await cli.exited;
    assert.equal(code, 0);
    assert.deepEqual(
      new Set(written('result').map(({ structuredContent }) => structuredContent.answer)),
      new Set(['召回 [1]', '三包 [1]']),
    );
    assert.equal(proxy.seen.length, 0);
    assert.ok(!stderr.includes(token));
  });

  it('signs in again when the sidecar answers 401 to a token that the backend refused', async () => {
    const { url, backend } = await startStack();
    const tokens = [tokenFor('li', { jti: 1 }), tokenFor('li', { jti: 2 })];
    backend.login = () => ({ access_token: tokens[backend.logins.length - 1] });
    const route = { url: new URL(url) };
    const env = { ...emptyHome(later), MCP_USERNAME: 'li', MCP_PASSWORD: 'x' };
    const link = new Link(route, new Credentials(route, env));
    await link.send(rpc('ping'));

    // Another client of the same user meets the backend's refusal first.
    const { answer } = backend;
    backend.answer = (_, res) => ((backend.answer = answer), void res.writeHead(401).end());
    const other = new Link(route, fixedToken(tokens[0]));
    await other.send(searchBody({ query: '三包' })).catch(() => undefined);
    await assert.rejects(other.send(rpc('ping')), { code: 'invalid_token' });

    const { result } = await link.send(searchBody({ query: '召回' }));
    assert.deepEqual([result.structuredContent.answer, backend.logins.length], ['召回 [1]', 2]);
  });

  it('exits when stdin closes during a sign-in that never ends', async () => {
    const sidecar = await scriptedSidecar(later);
    sidecar.login = () => {};
    const cli = start([sidecar.url.host], { MCP_USERNAME: 'li', MCP_PASSWORD: 'hunter2' });
    cli.send(searchBody({ query: '召回' }));
    await until(() => sidecar.logins() === 1);
    cli.child.stdin.end();
    assert.equal((await cli.exited).code, 0);
  });

  it('exits with code 2 when there is no URL', async () => {
    const { code, stdout, stderr } = await runCommand(['connect'], { MCP_URL: '${user_config.url}' });
    assert.deepEqual([code, stdout], [2, '']);
    assert.match(stderr, /set MCP_URL/);
  });
});
