import assert from 'node:assert/strict';
import nock from 'nock';
import { useFolder } from '../../support/cli.ts';
import { textOf } from '../../support/wire.ts';
import { itReportsFailures } from './look-up-failures.ts';
import { codesOf, ORIGIN, outcomeOf, useNockedSidecars, WITH_TOKEN } from './nocked.ts';

const text = '生产者应当在十个工作日内备案。';
const FIELDS = { doc_id: 'd1', doc_title: '召回条例', clause_number: '第十二条', page: 3 };

describe('find_passages and the route in BACKEND_SEARCH_PATH', () => {
  const start = useNockedSidecars({ BACKEND_SEARCH_PATH: '/search' });
  const folder = useFolder();
  const route = (body?) => nock(ORIGIN, WITH_TOKEN).post('/kb/search', body);
  const finding = async (settings?) =>
    (await start(settings)).call('find_passages', { query: '备案', top_k: 2 });

  for (const [shape, body] of Object.entries({
    'a bare list': [{ ...FIELDS, text }],
    'a wrapped list': { query: '备案', results: [{ ...FIELDS, content: text }], terms: ['备案'], total: 40 },
    'fields under metadata': [{ page_content: text, metadata: FIELDS }],
  })) {
    it(`sends exactly query and top_k with the token, and reads ${shape}`, async () => {
      route({ query: '备案', top_k: 2 }).reply(200, body);
      const result = await finding();
      const { sources, notices = [], ...rest } = result.structuredContent;
      assert.deepEqual([rest, notices], [{ status: 'answered', warnings: [], untrusted_content: true }, []]);
      assert.deepEqual([sources[0].doc_id, sources[0].text], ['d1', text]);
      assert.match(textOf(result), /\[1\] 召回条例, 第十二条, p\. 3/);
      assert.doesNotMatch(textOf(result), /## Answer/);
    });
  }

  it('gives no_sources for an empty list', async () => {
    route().reply(200, { results: [], errors: [] });
    assert.equal((await finding()).structuredContent.status, 'no_sources');
  });

  it('gives passages that read_source and check_draft take, with a record and an audit line', async () => {
    const { call, request, log } = await start({ RECORDS_DIR: folder.file('.'), BACKEND_FIRST_PAGE: '0' });
    route().reply(200, [{ ...FIELDS, text }]);
    const found = await call('find_passages', { query: '备案', region: 'EU' });
    const [{ uri, page }] = found.structuredContent.sources;
    assert.deepEqual([page, codesOf(found)], [4, ['ignored_argument']]);
    assert.equal((await call('read_source', { uri })).structuredContent.text, text);
    const checked = await call('check_draft', { draft: '生产者应当在五个工作日内备案[1]。', uris: [uri] });
    assert.equal(checked.structuredContent.statements[0].verdict, 'differs');
    const record = await request(`/records/${found.structuredContent.record_id}.json`, { method: 'GET' });
    assert.deepEqual([record.json.kind, record.json.question], ['passages', '备案']);
    assert.match(log(), new RegExp(`"tool":"find_passages".*${uri}`));
  });

  it("counts against the caller's one rate limit", async () => {
    const { call } = await start({ RATE_LIMIT_PER_MINUTE: '1' });
    route().reply(200, []);
    await call('find_passages', { query: '备案' });
    for (const tool of ['find_passages', 'search_regulations'])
      assert.equal(outcomeOf(await call(tool, { query: '备案' })), 'rate_limited');
  });

  itReportsFailures('BACKEND_SEARCH_PATH', route, finding);
});
