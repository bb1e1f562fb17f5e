import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { inspect } from 'node:util';
import { Link } from '../../../lib/client/link/link.ts';
import { fixedToken } from '../../../lib/client/link/token-source.ts';
import { Credentials } from '../../../lib/client/sign-in/credentials.ts';
import {
  call,
  emptyHome,
  event,
  PASSWORD,
  refuse,
  scriptedSidecar,
  sendJson,
  useCleanup,
} from '../scripted-sidecar.ts';

const SSE = { 'content-type': 'text/event-stream' };
const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };

describe('Link', () => {
  const later = useCleanup();
  let sidecar, link;
  beforeEach(async () => {
    sidecar = await scriptedSidecar(later);
    link = new Link({ url: sidecar.url }, fixedToken('good'), { pauseMs: 20 });
  });
  const mcpHeaders = () =>
    Object.fromEntries(
      Object.entries(sidecar.seen.at(-1).headers).filter(([name]) => name.startsWith('mcp-')),
    );

  it('sends the version that initialize settled on, and no header of the later era', async () => {
    sidecar.mcp = (res, { id }) =>
      sendJson(res, 200, { jsonrpc: '2.0', id, result: { protocolVersion: '2025-06-18' } });
    await link.send({ jsonrpc: '2.0', id: 0, method: 'initialize' });
    assert.deepEqual(mcpHeaders(), {});
    await link.send(call(1));
    assert.deepEqual(mcpHeaders(), { 'mcp-protocol-version': '2025-06-18' });
  });

  it('adds the headers of 2026-07-28, escaping a name that is not ASCII', async () => {
    await link.send(call(1, { _meta }));
    assert.deepEqual(mcpHeaders(), {
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': 'tools/call',
      'mcp-name': 'search_regulations',
    });
    await link.send({ jsonrpc: '2.0', id: 2, method: 'resources/read', params: { uri: '召回\r\n', _meta } });
    assert.equal(mcpHeaders()['mcp-name'], '=?base64?5Y+s5ZueDQo=?=');
  });

  it('reads progress and the response from a stream that arrives a byte at a time', async () => {
    const progress = { method: 'notifications/progress', params: { progressToken: 0, progress: 1 } };
    sidecar.mcp = async (res) => {
      res.writeHead(200, SSE);
      for (const byte of Buffer.from(
        `: hello\r\n\r\n${event(progress)}${event({ id: 1, result: { text: '𠮷国六' } })}`,
      )) {
        res.write(Buffer.of(byte));
        await nextTurn();
      }
      res.end();
    };
    const early = [];
    const response = await link.send(call(1), { onMessage: (message) => early.push(message) });
    assert.deepEqual(early, [{ jsonrpc: '2.0', ...progress }]);
    assert.deepEqual(response.result, { text: '𠮷国六' });
  });

  it("gives the request's id to an error that came without one", async () => {
    const error = { code: -32600, message: 'Too deep.' };
    sidecar.mcp = (res) => sendJson(res, 400, { jsonrpc: '2.0', id: null, error });
    assert.deepEqual(await link.send(call('a')), { jsonrpc: '2.0', id: 'a', error });
  });

  it('follows no redirect, and names where it led', async () => {
    const elsewhere = await scriptedSidecar(later);
    sidecar.mcp = (res) => res.writeHead(307, { location: `${elsewhere.url.href}?ticket=1` }).end();
    await assert.rejects(link.send(call(1)), { message: new RegExp(`redirects to ${elsewhere.url.href},`) });
    assert.equal(elsewhere.seen.length, 0);
  });

  for (const [what, mcp, message] of [
    ['a web page', (res) => res.end('<html>Guest Wi-Fi</html>'), /not the regulations service \(HTTP 200\)/],
    [
      "the backend's port",
      (res) => sendJson(res, 404, { detail: 'Not Found' }),
      /Check the URL and its port/,
    ],
    ['a wrong path', (res) => refuse(res, 404, 'not_found'), /Check the URL's path/],
    [
      'a Host that is not allowed',
      (res) => refuse(res, 421, 'host_not_allowed'),
      /operator.*host_not_allowed\. \(request 7f3a9c\)$/,
    ],
    ['a gateway that gave up', (res) => res.writeHead(504).end(), /got no answer.*HTTP 504/],
    ['a cut connection', (res) => res.destroy(), /closed before the answer came/],
  ] as const) {
    it(`explains ${what}, and keeps the token out of the error`, async () => {
      sidecar.mcp = mcp;
      const error = await link.send(call(1)).catch((failure) => failure);
      assert.match(error.message, message);
      assert.doesNotMatch(inspect(error, { depth: 9 }), /Bearer/);
      assert.equal(sidecar.seen.length, 1);
    });
  }

  for (const [state, _meta, calls] of [
    ['is running', { 'ai-regulations/outcome': 'busy' }, 1],
    ['is stopping', { 'ai-regulations/outcome': 'stopping' }, 3],
  ] as const) {
    it(`sends a failing call ${calls} time(s) to a sidecar that ${state}`, async () => {
      sidecar.mcp = (res, { id }) =>
        sendJson(res, 200, {
          jsonrpc: '2.0',
          id,
          result: sidecar.seen.length < 3 ? { isError: true, _meta } : { isError: false },
        });
      assert.equal((await link.send(call(1))).result.isError, calls < 3);
      assert.equal(sidecar.seen.length, calls);
    });
  }

  describe('once the sidecar has been up', () => {
    for (const [what, fault] of Object.entries({
      'a stream that is cut': (res) => res.writeHead(200, SSE).write(': x\n\n', () => res.destroy()),
      'a stream that ends with no response': (res) => res.writeHead(200, SSE).end(),
      "a reverse proxy's 502": (res) => res.writeHead(502).end(),
      "a reverse proxy's 504": (res) => res.writeHead(504).end(),
      'a restart': () => sidecar.stop().then(() => setTimeout(() => sidecar.start(), 50)),
    })) {
      it(`outlasts ${what}`, async () => {
        await link.send(call(1));
        const { mcp } = sidecar;
        sidecar.mcp = (res) => ((sidecar.mcp = mcp), fault(res));
        assert.deepEqual((await link.send(call(2))).result, { live: true });
        assert.equal(sidecar.seen.length, 3);
      });
    }

    it('outlasts a restart during a sign-in, but not an audit log that cannot be written', async () => {
      const route = { url: sidecar.url };
      const env = { ...emptyHome(later), MCP_USERNAME: 'li', MCP_PASSWORD: PASSWORD };
      link = new Link(route, new Credentials(route, env), { pauseMs: 20 });
      await link.send(call(1));
      const { login } = sidecar;
      sidecar.valid.clear();
      sidecar.login = (res) => ((sidecar.login = login), res.destroy());
      assert.deepEqual((await link.send(call(2))).result, { live: true });

      sidecar.valid.clear();
      sidecar.login = (res) => refuse(res, 503, 'audit_failed');
      await assert.rejects(link.send(call(3)), { code: 'audit_failed' });
      assert.equal(sidecar.logins(), 4);
    });

    it('gives up on one that stays down, and then tries each call only once', async () => {
      link = new Link({ url: sidecar.url }, fixedToken('good'), { outageMs: 1, pauseMs: 40 });
      await link.send(call(1));
      sidecar.mcp = (res) => res.destroy();
      for (const id of [2, 3]) await assert.rejects(link.send(call(id)), { code: 'ECONNRESET' });
      assert.deepEqual(
        sidecar.seen.map(({ body }) => body.id),
        [1, 2, 2, 3],
      );
    });
  });
});
