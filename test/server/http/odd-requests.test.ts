import assert from 'node:assert/strict';
import FakeTimers from '@sinonjs/fake-timers';
import { replyTo } from '../../support/backend.ts';
import { useStacks } from '../../support/stack.ts';
import { rpc, searchBody, send, stateless, textOf } from '../../support/wire.ts';

describe('requests that broke other servers', () => {
  const start = useStacks();
  let url, backend, audit;
  beforeEach(async () => void ({ url, backend, audit } = await start()));

  const eras = { 'the initialize era': (body, headers?) => ({ body, headers }), '2026-07-28': stateless };
  for (const [era, wrap] of Object.entries(eras)) {
    describe(`in ${era}`, () => {
      it('answers in JSON unless only a stream is accepted', async () => {
        const typeFor = async (Accept) => {
          const { type, json } = await send(
            url,
            wrap(searchBody({ query: 'q' }, { progressToken: 1 }), { Accept }),
          );
          assert.equal(json.result.structuredContent.answer, 'q [1]');
          return type.split(';')[0];
        };
        for (const accept of [
          'application/json',
          '*/*',
          undefined,
          'text/event-stream, application/json',
          'text/event-stream;q=0',
        ]) {
          assert.equal(await typeFor(accept), 'application/json', accept);
        }
        assert.equal(await typeFor('text/event-stream'), 'text/event-stream');
      });

      it('streams a slow call for progress token 0, but never to a client that takes only JSON', async () => {
        const clock = FakeTimers.install({
          toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
          shouldClearNativeTimers: true,
        });
        backend.answer = (asked) => (clock.tick(2000), replyTo(asked));
        const body = searchBody({ query: 'q' }, { progressToken: 0 });
        try {
          const streamed = await send(url, wrap(body));
          assert.deepEqual(streamed.events[0].params, {
            progressToken: 0,
            progress: 1,
            message: 'answering',
          });
          assert.equal(streamed.json.result.structuredContent.status, 'answered');
          assert.match((await send(url, wrap(body, { Accept: '*/*' }))).type, /^application\/json/);
        } finally {
          clock.uninstall();
        }
      });

      it('gives a tool error for missing arguments, with no backend call', async () => {
        for (const args of [undefined, null, { query: ' ' }]) {
          const { result } = (await send(url, wrap(searchBody(args)))).json;
          assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
          assert.match(textOf(result), /query is required/);
        }
        assert.equal(backend.asked.length, 0);
      });

      it('refuses malformed params as invalid, and audits the call', async () => {
        assert.equal((await send(url, wrap(searchBody('text')))).json.error.code, -32602);
        assert.deepEqual(
          audit().map(({ outcome }) => outcome),
          ['invalid'],
        );
      });

      it('says that an unknown method is not found', async () => {
        assert.equal((await send(url, wrap(rpc('tools/erase')))).json.error.code, -32601);
      });
    });
  }

  it('accepts a notification with 202, whatever the client accepts', async () => {
    for (const Accept of ['application/json', 'text/event-stream', undefined]) {
      const { status, raw } = await send(url, {
        body: { jsonrpc: '2.0', method: 'notifications/initialized' },
        headers: { Accept },
      });
      assert.deepEqual([status, raw], [202, '']);
    }
  });

  it('serves /mcp like /mcp/, ignores a stale session and null params, and issues no session', async () => {
    for (const address of [url, url.slice(0, -1)]) {
      const { status, json, headers } = await send(address, {
        body: rpc('tools/list', null),
        headers: { 'Mcp-Session-Id': 'old' },
      });
      assert.deepEqual([status, json.result.tools.length, headers['mcp-session-id']], [200, 3, undefined]);
    }
  });

  it('answers GET and DELETE with 405 and Allow', async () => {
    for (const method of ['GET', 'DELETE']) {
      const { status, headers, json } = await send(url, { method });
      assert.deepEqual([status, headers.allow, json.error], [405, 'POST', 'method_not_allowed']);
    }
  });

  it('offers a version that it serves for a future one, and echoes an old one', async () => {
    const offered = async (protocolVersion) => {
      const body = rpc('initialize', {
        protocolVersion,
        capabilities: {},
        clientInfo: { name: 't', version: '1' },
      });
      return (await send(url, { body, headers: { 'MCP-Protocol-Version': protocolVersion } })).json.result
        .protocolVersion;
    };
    assert.deepEqual(
      [await offered('2099-01-01'), await offered('2024-11-05')],
      ['2025-11-25', '2024-11-05'],
    );
    assert.equal(
      (await send(url, { body: rpc('ping'), headers: { 'MCP-Protocol-Version': '1999-01-01' } })).status,
      400,
    );
  });

  it('answers OAuth probes with a JSON 404', async () => {
    for (const [method, path] of [
      ['GET', '/.well-known/oauth-protected-resource/mcp'],
      ['POST', '/register'],
      ['GET', '/%zz'],
    ]) {
      const { status, json } = await send(new URL(path, url), {
        method,
        headers: { Authorization: undefined },
      });
      assert.deepEqual([status, json.error, typeof json.error_description], [404, 'not_found', 'string']);
    }
  });

  it('keeps a character that is split between two chunks', async () => {
    const bytes = Buffer.from(JSON.stringify(searchBody({ query: '𠮷' })));
    const middle = bytes.indexOf('𠮷') + 2;
    await send(url, {
      body: (req) =>
        req.write(bytes.subarray(0, middle), () => setTimeout(() => req.end(bytes.subarray(middle)), 20)),
    });
    assert.equal(backend.asked[0].body.query, '𠮷');
  });

  const nested = (depth) =>
    `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`;
  const large = JSON.stringify(searchBody({ query: 'a'.repeat(600_000) }));
  const refusals: [string, object, number, number, RegExp][] = [
    ['broken JSON', { body: '{"jsonrpc":' }, 400, -32700, /not valid JSON/],
    ['an empty body', { body: '' }, 400, -32700, /not valid JSON/],
    [
      'GBK',
      { body: Buffer.from(JSON.stringify(searchBody({ query: '\xb9\xfa\xc1\xf9' })), 'latin1') },
      400,
      -32700,
      /not UTF-8/,
    ],
    ['a batch', { body: [searchBody({ query: 'q' })] }, 400, -32600, /batches are not served/],
    ['a bare value', { body: 'null' }, 400, -32600, /one JSON-RPC message/],
    ['a null id', { body: { ...rpc('ping'), id: null } }, 400, -32600, /JSON-RPC/],
    ['an extra member', { body: { ...rpc('ping'), extra: 1 } }, 400, -32600, /JSON-RPC/],
    ['33 levels', { body: nested(33) }, 400, -32600, /deeper than 32/],
    ['30,000 levels', { body: nested(30_000) }, 400, -32600, /deeper than 32/],
    ['a large body', { body: large }, 413, -32600, /larger than \d+ KiB/],
    [
      'a large chunked body',
      { body: (req) => req.write(large, () => req.end()) },
      413,
      -32600,
      /larger than \d+ KiB/,
    ],
    [
      'a form',
      { body: 'a=1', headers: { 'Content-Type': 'application/x-www-form-urlencoded' } },
      415,
      -32600,
      /Content-Type/,
    ],
  ];
  for (const [name, options, status, code, message] of refusals) {
    it(`refuses ${name} with ${status}`, async () => {
      const reply = await send(url, options);
      assert.deepEqual([reply.status, reply.json.error.code, backend.asked.length], [status, code, 0]);
      assert.match(reply.json.error.message, message);
    });
  }

  it('takes 32 levels, and a byte order mark', async () => {
    assert.deepEqual((await send(url, { body: `\ufeff${nested(32)}` })).json.result, {});
  });

  it('refuses oversized headers in JSON too', async () => {
    const { status, json } = await send(url, { token: 'x'.repeat(20_000) });
    assert.deepEqual([status, json.error], [431, 'invalid_request']);
  });
});
