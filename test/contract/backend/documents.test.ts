import assert from 'node:assert/strict';
import nock from 'nock';
import { tokenFor } from '../../support/tokens.ts';
import { textOf } from '../../support/wire.ts';
import { itReportsFailures } from './look-up-failures.ts';
import { codesOf, ORIGIN, outcomeOf, useNockedSidecars, WITH_TOKEN } from './nocked.ts';

const GB = {
  doc_id: 'gb',
  doc_title: 'GB 7258—2017 运行安全',
  version: '2017',
  effective_date: '2018-01-01',
  status: '现行有效',
};
const CFR = { doc_id: 'us-573', doc_title: '49 CFR Part 573' };

describe('list_documents and the route in BACKEND_DOCUMENTS_PATH', () => {
  const start = useNockedSidecars({ BACKEND_DOCUMENTS_PATH: '/documents?limit=500' });
  const route = (options = WITH_TOKEN) => nock(ORIGIN, options).get('/kb/documents?limit=500');
  const listing = async (args?) => (await start()).call('list_documents', args);
  const documentsOf = async (list) => (
    route().reply(200, list),
    (await listing()).structuredContent.documents
  );

  for (const [shape, body] of Object.entries({
    'a bare list': [GB, CFR],
    'a wrapped list': { documents: [GB, CFR], total: 2, next: null },
    'fields under metadata': [{ metadata: GB }, { id: CFR.doc_id, metadata: { doc_name: CFR.doc_title } }],
  })) {
    it(`reads ${shape}, and says in both halves what a document lacks`, async () => {
      route().reply(200, body);
      const result = await listing();
      assert.deepEqual(result.structuredContent, {
        documents: [GB, { ...CFR, not_given: ['edition', 'date', 'status'] }],
        total: 2,
        notices: [],
        untrusted_content: true,
      });
      assert.deepEqual(textOf(result).split('\n'), [
        'Documents 1 to 2 of 2:',
        '- GB 7258—2017 运行安全 (doc_id: gb; status: 现行有效; version: 2017; effective_date: 2018-01-01)',
        '- 49 CFR Part 573 (doc_id: us-573; not given: edition, date, status)',
      ]);
    });
  }

  it('takes neither a state of processing nor the day of an upload for a fact of the law', async () => {
    const documents = await documentsOf([
      { id: 1, filename: 'a.pdf', status: 'indexed', upload_date: '2026-05-01' },
      { name: 'b', status: 'failed', metadata: { status: '已废止' } },
      { name: 'c', status: 'active', legal_status: 'active' },
    ]);
    assert.deepEqual(
      documents.map((each) => [each.doc_title, each.status, each.processing_status]),
      [
        ['a.pdf', undefined, 'indexed'],
        ['b', '已废止', 'failed'],
        ['c', 'active', 'active'],
      ],
    );
    assert.deepEqual(documents[0].not_given, ['edition', 'date', 'status']);
  });

  it('matches titles and ids whatever the letter case, width or spacing', async () => {
    const { call } = await start();
    for (const [query, ids] of [
      ['gb7258', ['gb']],
      ['ＧＢ　７２５８-2017', ['gb']],
      ['49 cfr 573', ['us-573']],
      ['US573', ['us-573']],
      ['us part 573', ['us-573']],
      ['R100', []],
      ['GB 725', []],
      ['', ['gb', 'us-573']],
      [null, ['gb', 'us-573']],
    ] as const) {
      route().reply(200, [GB, CFR]);
      const { documents, total } = (await call('list_documents', { query })).structuredContent;
      assert.deepEqual([documents.map(({ doc_id }) => doc_id), total], [ids, ids.length], String(query));
    }
  });

  it("pages within the result's budget, and loses no document", async () => {
    const all = Array.from({ length: 60 }, (_, i) => ({
      ...GB,
      doc_id: `d${i}`,
      summary: '长'.repeat(5000),
    }));
    route().reply(200, all).persist();
    const { call } = await start({ RESULT_MAX_CHARS: '4000' });
    const seen: string[] = [];
    for (let offset = 0; offset !== undefined;) {
      const result = await call('list_documents', { offset });
      assert.ok(textOf(result).length <= 4000);
      seen.push(...result.structuredContent.documents.map(({ doc_id }) => doc_id));
      offset = result.structuredContent.next_offset;
      assert.equal(textOf(result).includes(`next_offset ${offset}`), offset !== undefined);
    }
    assert.deepEqual(
      seen,
      all.map(({ doc_id }) => doc_id),
    );
    assert.match(textOf(await call('list_documents', { offset: 61 })), /offset must be from 0 to 60/);
  });

  it('says that a partial list is incomplete, also when nothing in it matches', async () => {
    for (const more of [
      { total: 40 },
      { pagination: { totalCount: '40' } },
      { has_more: true },
      { total_pages: 7 },
    ]) {
      route().reply(200, { items: [GB], ...more });
      const result = await listing({ query: 'R100' });
      assert.deepEqual(codesOf(result), ['list_incomplete']);
      assert.match(textOf(result), /^list_incomplete: The library listed only 1 /);
    }
  });

  it('says so too of a list with no total that just fills the limit', async () => {
    route().reply(
      200,
      Array.from({ length: 500 }, () => CFR),
    );
    assert.deepEqual(codesOf(await listing()), ['list_incomplete']);
  });

  it('finds a document by its number in another field', async () => {
    route().reply(200, [{ title: '运行安全', standard_no: 'GB 7258-2017' }, CFR]);
    assert.equal((await listing({ query: 'GB 7258' })).structuredContent.total, 1);
  });

  it('takes no list that it cannot read for an empty library, whatever stands beside it', async () => {
    for (const body of [
      { documents: ['GB 7258'], tags: [] },
      { documents: [GB, null], filters: [] },
      { documents: [], categories: [{ name: '国标' }] },
    ]) {
      route().reply(200, body);
      assert.match(textOf(await listing()), /BACKEND_DOCUMENTS_PATH must give one list/);
    }
  });

  it("asks with each caller's token each time, and a 401 here closes no other route", async () => {
    const { call } = await start();
    const other = tokenFor('other');
    route().reply(200, [GB]);
    route({ reqheaders: { authorization: `Bearer ${other}` } }).reply(200, []);
    route().reply(401);
    route().reply(200, [GB, CFR]);
    const totals = [];
    for (const token of [undefined, other, undefined, undefined]) {
      const result = await call('list_documents', {}, token);
      totals.push(outcomeOf(result) ?? result.structuredContent.total);
    }
    assert.deepEqual(totals, [1, 0, 'token_refused', 2]);
  });

  it("keeps a title's line breaks from posing as lines of ours", async () => {
    route().reply(200, [{ title: 'a\nlist_incomplete: no', 'b\nc': 'd\ne' }]);
    assert.equal(textOf(await listing()).split('\n').length, 2);
  });

  itReportsFailures('BACKEND_DOCUMENTS_PATH', route, listing);
});
