import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { SPAN_ATTRIBUTES } from '../../../lib/server/telemetry/tracing.ts';
import { replyTo } from '../../support/backend.ts';
import { startServe } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { SECRET, tokenFor } from '../../support/tokens.ts';
import { rpc, search, searchBody, send, stateless, until } from '../../support/wire.ts';

const TRACE = 'ab'.repeat(16);
const TRACED = { traceparent: `00-${TRACE}-${'cd'.repeat(8)}-01`, tracestate: 'vendor=a1,other=b2' };

describe('metrics and traces', () => {
  const start = useStacks();
  const scrape = async (port) => (await send(`http://127.0.0.1:${port}/metrics`, { method: 'GET' })).raw;
  let collector, exported, OTEL_EXPORTER_OTLP_ENDPOINT;
  beforeEach(async () => {
    exported = [];
    collector = createServer(async (req, res) => (exported.push(await text(req)), res.end('{}')));
    await once(collector.listen(0, '127.0.0.1'), 'listening');
    OTEL_EXPORTER_OTLP_ENDPOINT = `http://127.0.0.1:${collector.address().port}`;
  });
  afterEach(() => collector.close().closeAllConnections());

  it('counts calls, joins, the queue and the latency, on the metrics port only', async () => {
    const { url, backend, sidecar } = await start({ METRICS_PORT: '0', BACKEND_CONCURRENCY: '1' });
    const release = backend.hold();
    const calls = Promise.all(['a', 'a', 'b', ''].map((query) => search(url, query)));
    const shows = (...lines) =>
      until(async () => {
        const metrics = (await scrape(sidecar.metricsPort)).split('\n');
        return lines.every((line) => metrics.includes(`ai_regulations_${line}`));
      });
    await shows('queue_depth 1', 'backend_active 1', 'joins_total{to="running"} 1');
    release();
    await calls;
    await shows(
      'queue_depth 0',
      'calls_total{tool="search_regulations",outcome="answered"} 3',
      'calls_total{tool="search_regulations",outcome="invalid"} 1',
      'backend_duration_seconds_count{outcome="ok"} 2',
    );
    assert.equal((await send(new URL('/metrics', url), { method: 'GET' })).status, 404);
  });

  it('passes the request id and a valid trace on to the backend, with traces off', async () => {
    const { url, backend } = await start();
    const { headers } = await send(url, {
      body: searchBody({ query: 'q' }),
      headers: TRACED,
    });
    await send(url, stateless(searchBody({ query: 'q' }, TRACED)));
    await search(url, 'q', { headers: { ...TRACED, traceparent: 'junk' } });
    await send(url, stateless(searchBody({ query: 'q' }, { ...TRACED, tracestate: 'a=\r\n问' })));
    assert.equal(backend.asked[0].headers['x-request-id'], headers['x-request-id']);
    assert.deepEqual(
      backend.asked.map((request) => [request.headers.traceparent, request.headers.tracestate]),
      [Object.values(TRACED), Object.values(TRACED), [undefined, undefined], [TRACED.traceparent, undefined]],
    );
  });

  it("exports the call and the backend request within the client's trace, with listed attributes only", async () => {
    const { url, backend, sidecar } = await start({ OTEL_EXPORTER_OTLP_ENDPOINT });
    await search(url, 'q', { headers: TRACED });
    await sidecar.stop();
    const [request, call] = exported.flatMap((body) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
    assert.deepEqual(
      [call.name, call.traceId, request.parentSpanId],
      ['tools/call search_regulations', TRACE, call.spanId],
    );
    assert.equal(backend.asked[0].headers.traceparent, `00-${TRACE}-${request.spanId}-01`);
    assert.deepEqual(
      [call.traceState, backend.asked[0].headers.tracestate],
      [TRACED.tracestate, TRACED.tracestate],
    );
    assert.deepEqual(
      call.attributes.map(({ key }) => key),
      [...SPAN_ATTRIBUTES],
    );
  });

  it('names the service by OTEL_SERVICE_NAME, else by OTEL_RESOURCE_ATTRIBUTES, else by itself', async () => {
    async function nameWith(settings) {
      const { url, sidecar } = await start({ OTEL_EXPORTER_OTLP_ENDPOINT, ...settings });
      await send(url, { body: searchBody({ query: '' }) });
      await sidecar.stop();
      const { attributes } = JSON.parse(exported.pop()).resourceSpans[0].resource;
      return attributes.find(({ key }) => key === 'service.name').value.stringValue;
    }
    assert.equal(await nameWith({}), 'ai-regulations-mcp');
    process.env.OTEL_RESOURCE_ATTRIBUTES = 'service.name=listed';
    try {
      assert.deepEqual([await nameWith({}), await nameWith({ OTEL_SERVICE_NAME: 'set' })], ['listed', 'set']);
    } finally {
      delete process.env.OTEL_RESOURCE_ATTRIBUTES;
    }
  });

  it('warns of a switch that it does not know, and goes on without it', async () => {
    for (const [settings, warning, traced] of [
      [{ OTEL_TRACES_EXPORTER: 'console, OTLP' }, /"console", which is ignored/, true],
      [{ OTEL_TRACES_EXPORTER: 'zipkin,none' }, /"zipkin"/, false],
      [{ OTEL_SDK_DISABLED: 'maybe' }, /OTEL_SDK_DISABLED/, true],
      [{ OTEL_SDK_DISABLED: 'TRUE' }, /^$/, false],
    ] as const) {
      const { url, sidecar, lines } = await start({ OTEL_EXPORTER_OTLP_ENDPOINT, ...settings });
      await send(url, { body: searchBody({ query: '' }) });
      await sidecar.stop();
      assert.match(lines.find(({ level }) => level === 'warn')?.msg ?? '', warning);
      assert.equal(exported.splice(0).length > 0, traced);
    }
  });

  it('shows the token, the secret and the question in no log, audit line, metric, trace or error', async () => {
    const [token, question] = [tokenFor(), '机密车型的召回计划 classified-model'];
    const { backend } = await start();
    const serve = await startServe({
      BACKEND_URL: backend.url,
      JWT_SECRET: SECRET,
      LOG_LEVEL: 'trace',
      METRICS_PORT: '0',
      BACKEND_TIMEOUT_MS: '500',
      OTEL_EXPORTER_OTLP_ENDPOINT,
    });
    const seen: string[] = [];
    try {
      const echo = `${question} ${token} ${SECRET}`;
      const failing = (status, body) => (_, res) => ((res.statusCode = status), body);
      await search(serve.url, question, { token });
      for (const answer of [
        ...[400, 403, 500, 503].map((status) => failing(status, { detail: echo })),
        failing(422, {
          detail: [{ loc: ['body', 'query'], type: 'string_too_long', msg: echo, input: echo }],
        }),
        failing(200, { error: echo }),
        failing(200, { answer: [echo] }),
        (_, res) => void res.end(echo),
        (_, res) => void res.destroy(),
        () => undefined,
        // Last, since the token is refused from then on.
        failing(401, { detail: echo }),
      ]) {
        backend.answer = answer;
        const result = await search(serve.url, question, { token });
        assert.equal(result.isError, true);
        seen.push(JSON.stringify(result));
      }
      backend.answer = replyTo;
      for (const options of [
        { body: searchBody({ query: question }), token: `${token}x` },
        { body: `{"query":"${question}` },
        { body: searchBody({ query: question.repeat(200) }) },
        { body: searchBody(question) },
        { body: rpc('tools/call', { name: question }) },
        { body: rpc('resources/read', { uri: token }) },
      ]) {
        seen.push((await send(serve.url, { token: tokenFor('other'), ...options })).raw);
      }
      seen.push((await send(new URL(`/${token}?q=${question}`, serve.url), { method: 'GET' })).raw);
      seen.push(await scrape(serve.metricsPort));
    } finally {
      serve.child.kill();
    }
    const { stdout, stderr } = await serve.exited;
    assert.ok(exported.length > 0 && stderr.includes('"level":"debug"') && stderr.includes('"event":"call"'));
    const everything = [...seen, ...exported, stdout, stderr].join('\n');
    for (const secret of [...token.split('.').slice(1), SECRET, ...question.split(' ')]) {
      assert.ok(!everything.includes(secret), secret);
    }
  });
});
