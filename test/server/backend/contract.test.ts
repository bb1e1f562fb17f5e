import assert from 'node:assert/strict';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import nock from 'nock';
import { ask } from '../../../lib/server/backend/ask.ts';
import { createConnection } from '../../../lib/server/backend/connection.ts';
import { login } from '../../../lib/server/backend/login.ts';
import { parseSettings } from '../../../lib/index.ts';

// Importing nock patches node:http for every other test too.
nock.restore();

const ORIGIN = 'http://backend.invalid:8000';
const TOKEN = 'header.payload.signature';
const QUERY = '国六排放标准最新要求';
const JSON_TYPE = { 'Content-Type': 'application/json' };

describe("the backend's wire contract", () => {
  const settings = parseSettings({ BACKEND_URL: `${ORIGIN}/kb/`, JWT_SECRET: 'the-shared-secret' });
  const route = (body?, options?) => nock(ORIGIN, options).post('/kb/api/v1/agent/ask', body);
  const asking = () =>
    ask(createConnection(settings), settings, { query: QUERY, topK: 3, token: TOKEN, requestId: 'r1' });
  const failure = () =>
    asking().then(
      () => assert.fail('it succeeded'),
      (error) => error,
    );

  before(() => {
    nock.activate();
    nock.disableNetConnect();
  });
  afterEach(() => nock.cleanAll());
  after(() => {
    nock.enableNetConnect();
    nock.restore();
  });

  it('sends exactly query and top_k with the token, and reads raw UTF-8 with a null score', async () => {
    route(
      { query: QUERY, top_k: 3 },
      { reqheaders: { authorization: `Bearer ${TOKEN}`, 'x-request-id': 'r1' } },
    ).reply(
      200,
      Buffer.from(
        '{"answer":"答[1]","sources":[{"doc_id":"d","doc_title":"题","score":null,"text":"文"}],"error":null}',
      ),
      JSON_TYPE,
    );
    assert.deepEqual(await asking(), {
      answer: '答[1]',
      sources: [{ id: 'd', title: '题', score: undefined, text: '文', fields: [] }],
    });
  });

  const invalid = { type: 'less_than_equal', loc: ['body', 'top_k', 0], msg: QUERY, input: QUERY };
  const failures: [string, any[], string, RegExp][] = [
    [
      'a 422',
      [422, { detail: [invalid] }],
      'request_refused',
      /HTTP 422, top_k\.0: less_than_equal.*operator/,
    ],
    ['a 401', [401, { detail: 'Signature has expired.' }], 'token_refused', /sign in again/],
    ["older FastAPI's 403", [403, { detail: 'Not authenticated' }], 'token_refused', /sign in again/],
    ['a 404', [404, { detail: 'Not Found' }], 'request_refused', /BACKEND_URL/],
    ['a 405', [405, { detail: 'Method Not Allowed' }], 'request_refused', /BACKEND_URL/],
    ['a 307', [307, '', { Location: `${ORIGIN}/elsewhere` }], 'request_refused', /redirect/],
    ['a 302', [302, '', { Location: `${ORIGIN}/elsewhere` }], 'request_refused', /redirect/],
    ['a handled 500', [500, { detail: 'Traceback: milvus:19530' }], 'backend_error', /backend's log/],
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
      [200, gzipSync(Buffer.alloc(9 << 20)), { 'Content-Encoding': 'gzip' }],
      'contract_broken',
      /8 MiB/,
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
      const error = await failure();
      assert.equal(error.outcome, outcome);
      assert.match(error.message, advice);
      assert.doesNotMatch(error.message, /backend\.invalid|Traceback|milvus/);
      assert.doesNotMatch(inspect(error, { depth: null, showHidden: true }), new RegExp(`${TOKEN}|${QUERY}`));
      assert.equal(second.isDone(), false);
    });
  }

  it('takes a reply just under 8 MiB', async () => {
    route().reply(200, { answer: 'a'.repeat((8 << 20) - 100), sources: [] });
    assert.equal((await asking()).answer.length, (8 << 20) - 100);
  });

  it('retries a 429 or 503 that says when, twice at most', async () => {
    route().reply(429, '', { 'Retry-After': '0' });
    route().reply(503, '', { 'Retry-After': new Date(0).toUTCString() });
    route().reply(200, { answer: 'a', sources: [] });
    assert.equal((await asking()).answer, 'a');

    route().times(3).reply(503, '', { 'Retry-After': '0' });
    const fourth = route().reply(200, { answer: 'a', sources: [] });
    assert.equal((await failure()).outcome, 'busy');
    assert.equal(fourth.isDone(), false);
  });

  it("keeps a 500's cause for the log, less whatever it echoes", async () => {
    const escaped = Array.from(QUERY.slice(0, 8), (char) => `\\u${char.charCodeAt(0).toString(16)}`).join('');
    route().reply(500, {
      detail: `milvus down: '${escaped}' ${encodeURIComponent(QUERY)} ${TOKEN} the-shared-secret`,
    });
    assert.equal(
      (await failure()).detail,
      `HTTP 500: {"detail":"milvus down: '[redacted]' [redacted] [redacted] [redacted]"}`,
    );
  });

  it("tells the login route's replies apart", async () => {
    for (const [status, body, kind] of [
      [200, { access_token: 't' }, 'token'],
      [200, '<html>', 'wrong_route'],
      [400, {}, 'wrong_password'],
      [401, {}, 'wrong_password'],
      [404, {}, 'wrong_route'],
      [422, {}, 'wrong_route'],
      [429, {}, 'throttled'],
      [500, {}, 'failed'],
    ] as const) {
      nock(ORIGIN).post('/kb/api/v1/auth/token', 'username=u&password=p%26q').reply(status, body);
      assert.equal(
        (await login(createConnection(settings), settings, { username: 'u', password: 'p&q' })).kind,
        kind,
      );
    }
  });
});
