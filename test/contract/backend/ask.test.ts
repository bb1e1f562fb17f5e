import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import nock from 'nock';
import { searchBody, textOf } from '../../support/wire.ts';
import { codesOf, ORIGIN, outcomeOf, TOKEN, useNockedSidecars, WITH_TOKEN } from './nocked.ts';

const QUERY = '国六排放标准最新要求';

describe('search_regulations and the ask route', () => {
  const start = useNockedSidecars();
  const route = (body?) => nock(ORIGIN, WITH_TOKEN).post('/kb/api/v1/agent/ask', body);
  const asking = async (settings?) =>
    (await start(settings)).call('search_regulations', { query: QUERY, top_k: 3 });

  it('sends exactly query and top_k with the token, and reads raw UTF-8 with a null score', async () => {
    route({ query: QUERY, top_k: 3 })
      .matchHeader('x-request-id', /./)
      .reply(
        200,
        Buffer.from(
          '{"answer":"答[1]","sources":[{"doc_id":"d","doc_title":"题","score":null,"text":"文"}],"error":null}',
        ),
      );
    const { status, answer, sources } = (await asking()).structuredContent;
    const [{ uri: _uri, sha256: _sha256, ...source }] = sources;
    assert.deepEqual(
      [status, answer, source],
      ['answered', '答[1]', { n: 1, doc_id: 'd', doc_title: '题', text: '文' }],
    );
  });

  it('reads doc_name as the title, and truncated as a notice', async () => {
    route().reply(200, { answer: '答', sources: [{ doc_name: '题', text: '文' }], truncated: true });
    const result = await asking();
    assert.equal(result.structuredContent.sources[0].doc_title, '题');
    assert.ok(codesOf(result).includes('context_truncated'));
  });

  it('cites the page of the PDF when the backend counts from 0', async () => {
    const pages = [
      { page: 0 },
      { page_start: '2', page_end: 3 },
      { metadata: '{"page_no":"4-5"}' },
      { page: -1 },
    ];
    route().reply(200, {
      answer: '答',
      sources: pages.map((page, i) => ({ doc_title: '题', text: `文${i}`, ...page })),
    });
    assert.deepEqual(textOf(await asking({ BACKEND_FIRST_PAGE: '0' })).match(/(?<=^\[\d\] ).*/gm), [
      '题, p. 1',
      '题, pp. 3-4',
      '题, pp. 5-6',
      '题',
    ]);
  });

  it("delivers an answer that reads like a provider's error only if its source says just that", async () => {
    const sources = [{ text: '用户认证失败时，充电桩应提示“余额不足”。' }];
    const real = '认证失败：充电桩应提示“余额不足”，并停止充电。';
    for (const answer of [real, '调用失败：余额不足']) route().reply(200, { answer, sources });
    assert.equal((await asking()).structuredContent.answer, real);
    assert.equal(outcomeOf(await asking()), 'backend_error');
  });

  it('has the token refused with 401 after its own 401, but not after a 403', async () => {
    for (const [status, then] of [
      [403, 200],
      [401, 401],
    ]) {
      const { call, request } = await start();
      route().reply(status);
      await call('search_regulations', { query: QUERY });
      assert.equal((await request('/mcp/', { token: TOKEN, body: searchBody({}) })).status, then);
    }
  });

  const invalid = { type: 'less_than_equal', loc: ['body', 'top_k', 'words'], msg: QUERY, input: QUERY };
  const failures: [string, any[], string, RegExp][] = [
    ['a 422', [422, { detail: [invalid] }], 'request_refused', /HTTP 422, top_k: less_than_equal.*operator/],
    ['a 401', [401, { detail: 'Signature has expired.' }], 'token_refused', /sign in again/],
    ["older FastAPI's 403", [403, { detail: 'Not authenticated' }], 'token_refused', /sign in again/],
    ['a 404', [404, { detail: 'Not Found' }], 'request_refused', /BACKEND_URL/],
    ['a 405', [405, { detail: 'Method Not Allowed' }], 'request_refused', /BACKEND_URL/],
    ['a 307', [307, '', { Location: `${ORIGIN}/elsewhere` }], 'request_refused', /redirect/],
    ['a 302', [302, '', { Location: `${ORIGIN}/elsewhere` }], 'request_refused', /redirect/],
    [
      'a 500 that echoes the question',
      [500, { detail: "Traceback: milvus:19530 ['国六', '排放']" }],
      'backend_error',
      /backend's log/,
    ],
    [
      'an unhandled 500',
      [500, 'Internal Server Error', { 'Content-Type': 'text/plain' }],
      'backend_error',
      /Try again once/,
    ],
    ["a proxy's 504", [504, '<html>'], 'backend_error', /Try again once/],
    ['a 503 without Retry-After', [503, ''], 'busy', /in a minute/],
    ['a 429 with a long Retry-After', [429, '', { 'Retry-After': '90' }], 'busy', /in 90 s/],
    [
      'a 200 with an error',
      [200, { answer: '', sources: [], error: 'Traceback' }],
      'backend_error',
      /error of its own/,
    ],
    ['a 200 that is not JSON', [200, '<html>'], 'contract_broken', /not JSON/],
    [
      'a 200 in GBK',
      [200, Buffer.from('{"answer":"\xb9\xfa","sources":[]}', 'latin1')],
      'contract_broken',
      /UTF-8/,
    ],
    ['a 200 that is a list', [200, []], 'contract_broken', /not a JSON object/],
    ['a wrapped reply', [200, { data: { answer: 'a', sources: [] } }], 'contract_broken', /"answer"/],
    ['null sources', [200, { answer: 'a', sources: null }], 'contract_broken', /"sources"/],
    ['a null source', [200, { answer: 'a', sources: [null] }], 'contract_broken', /"sources"/],
    [
      '101 sources',
      [200, { answer: 'a', sources: Array.from({ length: 101 }, () => ({})) }],
      'contract_broken',
      /more than 100/,
    ],
    [
      'a gzip bomb',
      [200, gzipSync(Buffer.alloc(3 << 20)), { 'Content-Encoding': 'gzip' }],
      'contract_broken',
      /BACKEND_MAX_BYTES/,
    ],
    [
      'damaged gzip',
      [200, Buffer.alloc(17, 'x'), { 'Content-Encoding': 'gzip' }],
      'contract_broken',
      /damaged/,
    ],
    [
      'damaged Brotli',
      [200, Buffer.alloc(17, 'x'), { 'Content-Encoding': 'br' }],
      'contract_broken',
      /damaged/,
    ],
  ];
  for (const [name, reply, outcome, advice] of failures) {
    it(`turns ${name} into ${outcome}, with no second request`, async () => {
      route().reply(...(reply as [number]));
      const second = route().reply(200, { answer: 'a', sources: [] });
      const { call, log } = await start();
      const result = await call('search_regulations', { query: QUERY });
      assert.equal(outcomeOf(result), outcome);
      assert.match(textOf(result), advice);
      assert.doesNotMatch(textOf(result), /backend\.invalid/);
      assert.doesNotMatch(textOf(result) + log(), new RegExp(`Traceback|milvus|国六|${TOKEN}`));
      assert.equal(second.isDone(), false);
    });
  }

  it('takes a reply up to BACKEND_MAX_BYTES', async () => {
    const body = '{"answer":"a","sources":[]}'.padEnd(70_000);
    route().twice().reply(200, body);
    assert.equal((await asking({ BACKEND_MAX_BYTES: '70000' })).structuredContent.answer, 'a');
    assert.match(textOf(await asking({ BACKEND_MAX_BYTES: '69999' })), /BACKEND_MAX_BYTES, 69999 bytes/);
  });

  it('retries a 429 or 503 that says when, twice at most', async () => {
    route().reply(429, '', { 'Retry-After': '0' });
    route().reply(503, '', { 'Retry-After': new Date(0).toUTCString() });
    route().reply(200, { answer: 'a', sources: [] });
    assert.equal((await asking()).structuredContent.answer, 'a');

    route().times(3).reply(503, '', { 'Retry-After': '0' });
    const fourth = route().reply(200, { answer: 'a', sources: [] });
    assert.equal(outcomeOf(await asking()), 'busy');
    assert.equal(fourth.isDone(), false);
  });

  it('is sent one question at a time after a 502', async () => {
    const { call } = await start();
    route().reply(502);
    await call('search_regulations', { query: 'first' });
    const events: string[] = [];
    route()
      .twice()
      .reply(200, async () => {
        events.push('sent');
        await sleep(50);
        events.push('answered');
        return { answer: 'a', sources: [] };
      });
    await Promise.all(['a', 'b'].map((query) => call('search_regulations', { query })));
    assert.deepEqual(events, ['sent', 'answered', 'sent', 'answered']);
  });
});
