import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough, Readable } from 'node:stream';
import fc from 'fast-check';
import { readLines } from '../../../lib/client/bridge/lines.ts';
import { Relay } from '../../../lib/client/bridge/relay.ts';
import { serveStdio } from '../../../lib/client/bridge/stdio.ts';
import { Link } from '../../../lib/client/link/link.ts';
import { fixedToken } from '../../../lib/client/link/token-source.ts';
import { resultSchema } from '../../../lib/contract/result.ts';
import { call, event, scriptedSidecar, useCleanup } from '../scripted-sidecar.ts';

const snapshot = {
  versions: { initialize: ['2025-11-25', '2025-06-18'], discover: ['2026-07-28'] },
  serverInfo: { name: 'snapshot', version: '1' },
  capabilities: {},
  instructions: '',
  tools: [{ name: 'from_snapshot' }],
  resourceTemplates: [],
  prompts: [],
};
const modern = { _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } };
const request = (id, method, params = {}) => ({ jsonrpc: '2.0', id, method, params });

describe('the stdio bridge', () => {
  const later = useCleanup();
  let sidecar, stdin, replies, served;
  const start = (options = {}, linkOptions = {}) => {
    const relay = new Relay(
      new Link({ url: sidecar.url }, fixedToken('good'), { pauseMs: 20, ...linkOptions }),
      {
        snapshot,
        log() {},
        ...options,
      },
    );
    const stdout = new PassThrough();
    const input = (stdin = new PassThrough());
    replies = createInterface({ input: stdout })[Symbol.asyncIterator]();
    const done = (served = serveStdio(relay, stdin, stdout));
    later(() => (input.end(), done));
  };
  beforeEach(async () => {
    sidecar = await scriptedSidecar(later);
    start();
  });
  const next = async () => JSON.parse((await replies.next()).value);
  const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
  const ask = (message) => (send(message), next());
  /** Resolves to the response of the next request, which is left unanswered. */
  const hold = () =>
    new Promise((resolve) => {
      const { mcp } = sidecar;
      sidecar.mcp = (res) => ((sidecar.mcp = mcp), resolve(res));
    });

  it('relays progress as it comes, and holds up no call behind a slow one', async () => {
    const held = hold();
    send(call(1));
    const slow = await held;
    slow
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(event({ method: 'notifications/progress' }));
    assert.equal((await next()).method, 'notifications/progress');
    assert.equal((await ask(call(2))).id, 2);
    slow.end(event({ id: 1, result: {} }));
    assert.equal((await next()).id, 1);
  });

  for (const [era, params] of Object.entries({ initialize: {}, '2026-07-28': modern })) {
    it(`turns a cancellation into closing the request, with no response (${era})`, async () => {
      const held = hold();
      send(call(0, params));
      const closed = once(await held, 'close');
      send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 0 } });
      await closed;
      assert.equal((await ask(call(1, params))).id, 1);
      assert.equal(sidecar.seen.length, 2);
    });
  }

  it('ends when stdin closes, and closes what is still open', async () => {
    const held = hold();
    send(call(1));
    const closed = once(await held, 'close');
    stdin.end(JSON.stringify(call(2)));
    assert.equal((await next()).id, 2);
    await Promise.all([served, closed]);
  });

  it('answers a line that it cannot relay, and carries on', async () => {
    for (const [line, code] of [
      ['{"jsonrpc":', -32700],
      [Buffer.from('22b9fac1f922', 'hex'), -32700],
      ['[]', -32600],
      ['null', -32600],
    ]) {
      stdin.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
      assert.equal((await next()).error.code, code);
    }
    assert.deepEqual(
      await ask({ id: 7, method: 'ping' }).then(({ id, error }) => [id, error.code]),
      [7, -32600],
    );
    stdin.write(`\r\n\ufeff${JSON.stringify(call(1))}\r\n`);
    assert.deepEqual((await next()).result, { live: true });
  });

  it('answers a batch with a batch', async () => {
    const batch = await ask([call(1), { jsonrpc: '2.0', method: 'notifications/initialized' }, call(2)]);
    assert.deepEqual(
      batch.map(({ id }) => id),
      [1, 2],
    );
  });

  it('answers from the snapshot only while the sidecar is down', async () => {
    await sidecar.stop();
    const handshake = await ask(request(0, 'initialize', { protocolVersion: '2025-06-18' }));
    assert.equal(handshake.result.protocolVersion, '2025-06-18');
    assert.deepEqual((await ask(request(1, 'tools/list'))).result, { tools: snapshot.tools });
    const { result } = await ask(call(2));
    assert.equal(result.isError, true);
    assert.match(result.content[0].text, /connection was refused.*operator/);
    assert.match((await ask(request(3, 'resources/read'))).error.message, /connection was refused/);

    await sidecar.start();
    assert.deepEqual((await ask(request(4, 'tools/list'))).result, { live: true });
    assert.equal(sidecar.seen[0].headers['mcp-protocol-version'], '2025-06-18');
  });

  it('has a client list again what it got from the snapshot, once the sidecar answers', async () => {
    await sidecar.stop();
    const { capabilities } = (await ask(request(0, 'initialize'))).result;
    assert.deepEqual(capabilities, {
      tools: { listChanged: true },
      extensions: { 'io.modelcontextprotocol/ui': {} },
    });
    await ask(request(1, 'tools/list'));
    await sidecar.start();
    assert.equal((await ask(call(2))).method, 'notifications/tools/list_changed');
    assert.equal((await next()).id, 2);
    assert.equal((await ask(call(3))).id, 3);
  });

  it("prefers the sidecar's last list to the snapshot", async () => {
    await ask(request(1, 'tools/list'));
    await sidecar.stop();
    assert.deepEqual(await ask(request(2, 'tools/list')), { jsonrpc: '2.0', id: 2, result: { live: true } });
    assert.deepEqual((await ask(request(3, 'tools/list', modern))).result.tools, snapshot.tools);
  });

  describe('during a restart', () => {
    for (const [era, params] of Object.entries({ initialize: {}, '2026-07-28': modern })) {
      it(`gives a search pending in both halves, and other calls an error (${era})`, async () => {
        start({}, { callMs: 20 });
        await ask(call(1, params));
        await sidecar.stop();
        const { result } = await ask(call(2, params));
        assert.equal(resultSchema.parse(result.structuredContent).status, 'pending');
        assert.match(result.content[0].text, /^Status: pending.*restart.*same arguments/s);
        assert.equal(result.isError, undefined);
        assert.equal(result.resultType, params === modern ? 'complete' : undefined);

        const other = (await ask(call(3, { ...params, name: 'read_source' }))).result;
        assert.deepEqual([other.isError, other.structuredContent], [true, undefined]);
        assert.match(other.content[0].text, /restarting. Try again/);
        assert.match((await ask(request(4, 'resources/read', params))).error.message, /restarting/);
      });
    }

    it("keeps a call's progress rising", async () => {
      await ask(call(1));
      const progress = (n) => event({ method: 'notifications/progress', params: { progress: n } });
      sidecar.mcp = (res) => {
        sidecar.mcp = (again, { id }) =>
          again
            .writeHead(200, { 'content-type': 'text/event-stream' })
            .end(progress(1) + event({ id, result: {} }));
        res.writeHead(200, { 'content-type': 'text/event-stream' }).end(progress(1) + progress(2));
      };
      send(call(2));
      for (const expected of [1, 2, 3]) assert.equal((await next()).params.progress, expected);
      assert.equal((await next()).id, 2);
    });
  });

  it('does not keep the handshake waiting on a silent sidecar', async () => {
    start({ handshakeWaitMs: 50 });
    sidecar.mcp = () => {};
    assert.deepEqual((await ask(request(0, 'server/discover', modern))).result.supportedVersions, [
      '2026-07-28',
    ]);
  });

  it('reads the same lines wherever the chunks are cut', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: 'binary' })),
        fc.integer({ min: 1, max: 9 }),
        async (texts, size) => {
          const bytes = Buffer.from(texts.join('\n'));
          const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
            bytes.subarray(i * size, (i + 1) * size),
          );
          const read = [];
          await readLines(Readable.from(chunks), (line) => read.push(String(line)));
          assert.deepEqual(read, texts.join('\n').split('\n'));
        },
      ),
      { seed: 5 },
    ));
});
