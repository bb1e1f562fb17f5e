import assert from 'node:assert/strict';
import { run } from '../../lib/cli/ask.ts';
import { askSidecar } from '../../lib/client/ask.ts';
import { emptyHome, scriptedSidecar, sendJson, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD } from '../support/backend.ts';
import { useStacks } from '../support/stack.ts';
import { tokenFor } from '../support/tokens.ts';
import { until } from '../support/wire.ts';
import { runCommand } from './in-process.ts';

describe('ask', () => {
  const later = useCleanup();
  const startStack = useStacks();
  const ask = (args, env) => runCommand(['ask', ...args], { ...emptyHome(later), ...env });

  it('signs in, and prints the answer and its sources', async () => {
    const { url, backend } = await startStack();
    const account = { MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };
    const { code, stdout, stderr } = await ask(['GB', '7258', '--url', url, '--top-k', '2'], account);
    assert.deepEqual([code, stderr], [0, '']);
    assert.match(stdout, /GB 7258 \[1\].*测试规定乙/s);
    assert.deepEqual(backend.asked[0].body, { query: 'GB 7258', top_k: 2 });
  });

  it('says that passages alone need a route, and runs no model in their place', async () => {
    const { url, backend } = await startStack();
    const { code, stderr } = await ask(['q', '--passages'], { MCP_URL: url, MCP_TOKEN: tokenFor() });
    assert.deepEqual([code, backend.asked], [1, []]);
    assert.match(stderr, /BACKEND_SEARCH_PATH/);
  });

  it('signs in again, once, when the backend refuses a token that has not expired', async () => {
    const { url, backend } = await startStack();
    const account = { MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };
    const { answer } = backend;
    let refusals = 1;
    backend.login = () => ({ access_token: tokenFor('li', { jti: backend.logins.length }) });
    backend.answer = (body, res) => (refusals-- > 0 ? ((res.statusCode = 401), {}) : answer(body));
    assert.deepEqual([(await ask(['q', '--url', url], account)).code, backend.logins.length], [0, 2]);

    refusals = Infinity;
    const { code, stderr } = await ask(['q', '--url', url], account);
    assert.deepEqual([code, backend.logins.length], [1, 4]);
    assert.match(stderr, /refused the token/);
  });

  it('lets no control character reach the terminal, and keeps them all in --json', async () => {
    const sidecar = await scriptedSidecar(later);
    const text = 'a\x1b]0;x\x07\x9b2J\x7f\u202e𠮷';
    const results = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: {},
        serverInfo: { name: 'x', version: '1' },
      },
      'tools/call': { content: [{ type: 'text', text }], structuredContent: { text } },
    };
    sidecar.mcp = (res, { id, method }) =>
      sendJson(res, 200, { jsonrpc: '2.0', id, result: results[method] });
    const env = { MCP_URL: sidecar.url.href, MCP_TOKEN: 'good' };
    const [plain, json] = [await ask(['q'], env), await ask(['q', '--json'], env)];
    assert.equal(plain.stdout, 'a]0;x2J𠮷\n');
    assert.doesNotMatch(json.stdout, /[^\n -~𠮷]/u);
    assert.deepEqual(JSON.parse(json.stdout), { text });
  });

  it('asks again while the answer is pending, at the cost of one backend request', async () => {
    const { url, backend, audit } = await startStack({ ANSWER_WAIT_MS: '20' });
    const release = backend.hold();
    const answer = askSidecar({ url, token: tokenFor(), question: '召回' });
    await until(() => audit().filter(({ outcome }) => outcome === 'pending').length >= 2);
    release();
    assert.equal((await answer).structured.answer, '召回 [1]');
    assert.equal(backend.asked.length, 1);
  });

  it('waits out a sidecar that is still finishing an answer before it restarts', async () => {
    const { url, sidecar, backend, audit } = await startStack();
    const release = backend.hold();
    const earlier = askSidecar({ url, token: tokenFor(), question: 'earlier' });
    await until(() => backend.active === 1);
    const stopped = sidecar.stop();
    const answer = askSidecar({ url, token: tokenFor(), question: 'later' });
    await until(() => audit().filter(({ outcome }) => outcome === 'stopping').length >= 1);
    release();
    await Promise.all([earlier, stopped]);
    await startStack({ MCP_PORT: String(sidecar.port) });
    assert.equal((await answer).structured.answer, 'later [1]');
  });

  it('prints a tool error on stderr, and exits with code 1', async () => {
    const { url, backend } = await startStack();
    backend.answer = (_, res) => void res.writeHead(500).end();
    const { code, stdout, stderr } = await ask(['召回', '--json'], { MCP_URL: url, MCP_TOKEN: tokenFor() });
    assert.deepEqual([code, stdout], [1, '']);
    assert.match(stderr, /^[^\n]+\(request \w+\)\n$/);
  });

  it('refuses a blank question and a wrong --top-k before it connects', async () => {
    const sidecar = await scriptedSidecar(later);
    for (const args of [[' '], ...['0', '21', '2.5', 'five', ''].map((value) => ['q', '--top-k', value])]) {
      await assert.rejects(run(args, { MCP_URL: sidecar.url.href }), { name: 'UsageError' });
    }
    assert.equal(sidecar.seen.length, 0);
  });
});
