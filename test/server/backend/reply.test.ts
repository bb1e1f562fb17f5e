import assert from 'node:assert/strict';
import { pageOf } from '../../../lib/evidence/index.ts';
import fc from 'fast-check';
import { parseReply, TEXT_KEYS } from '../../../lib/server/backend/reply.ts';
import { seeded } from '../../support/seed.ts';

const parse = (json, textKey?) =>
  parseReply(Buffer.from(JSON.stringify(json)), { BACKEND_TEXT_KEY: textKey });
const sourceOf = (source, textKey?) => parse({ answer: '', sources: [source] }, textKey).sources[0];

describe('parseReply', () => {
  it('finds the passage under any usual key, or the one that a setting names', () => {
    for (const key of TEXT_KEYS) assert.deepEqual(sourceOf({ text: null, [key]: '文' }).text, '文');
    assert.equal(sourceOf({ text: 'summary', body: '文' }, 'body').text, '文');
    assert.equal(sourceOf('文').text, '文');
    assert.equal(sourceOf({ body: '文' }).text, '');
  });

  it('takes numeric ids and any score, and passes other fields less their nulls', () => {
    assert.deepEqual(
      sourceOf({ doc_id: 0, doc_title: null, score: '-7.5', page: 0, note: null, tags: ['a'] }),
      {
        id: '0',
        title: undefined,
        score: -7.5,
        text: '',
        fields: [
          ['page', 0],
          ['tags', ['a']],
        ],
      },
    );
  });

  it('ignores an empty error', () => {
    for (const error of [null, '', false, {}, []])
      assert.equal(parse({ answer: 'a', sources: [], error }).answer, 'a');
  });

  it('survives a field nested too deep to write', () => {
    for (const depth of [501, 50_000]) {
      const body = `{"answer":"a","sources":[{"deep":${'['.repeat(depth)}${']'.repeat(depth)}}]}`;
      assert.deepEqual(parseReply(Buffer.from(body)).sources[0].fields, [['deep', '']]);
    }
  });

  it('fails where the envelope says that it failed, whatever the answer', () => {
    const envelopes = [
      { success: false },
      { ok: false },
      { success: 0 },
      { code: 'InternalError' },
      { code: 'SERVICE_UNAVAILABLE' },
      { status: false },
      { errors: ['no index'], answer: '' },
      { error_message: 'no index', answer: '' },
      { is_error: true },
      { code: 503 },
      { code: '-1' },
      { status: 'FAILED' },
      { code: 'internal_error' },
      { code: 50012, msg: 'no index', answer: '' },
      { errcode: 7, answer: undefined, sources: undefined },
    ];
    for (const envelope of envelopes)
      assert.throws(() => parse({ answer: '答', sources: ['文'], ...envelope }), {
        outcome: 'backend_error',
      });
  });

  it('passes an envelope that says that it succeeded, in any usual way', () => {
    const envelopes = [
      { code: 0 },
      { code: 200, success: true, message: 'no error' },
      { code: '000000', sources: [] },
      { code: 10000 },
      { error_msg: 'reranker skipped', is_error: false },
      { status: 0, error_code: 'NO_ERROR' },
      { code: 1, msg: '操作成功', sources: [] },
      { status: 'completed', error_code: null },
    ];
    for (const envelope of envelopes)
      assert.equal(parse({ answer: '答', sources: ['文'], ...envelope }).answer, '答');
  });

  it("fails on a provider's error after reasoning, and not on one inside it", () => {
    const error = 'Request timed out.';
    assert.throws(() => parse({ answer: `<think>查</think>${error}`, sources: [] }), {
      outcome: 'backend_error',
      detail: 'HTTP 200 with an error as its answer',
    });
    assert.equal(parse({ answer: `${error}</think>答`, sources: [] }).answer, `${error}</think>答`);
  });

  it('notes a model that was stopped early', () => {
    const envelopes = [
      { finish_reason: 'length' },
      { stop_reason: 'max_tokens' },
      { metadata: { finishReason: 'MAX_TOKENS' } },
      { choices: [{ finish_reason: 'length' }] },
      { metadata: { llm: { done_reason: 'length' } } },
      { finish_reason: 'stop' },
      {},
    ];
    assert.deepEqual(
      envelopes.map((envelope) => parse({ answer: '答', sources: [], ...envelope }).incomplete),
      [true, true, true, true, true, undefined, undefined],
    );
  });

  it('keeps every digit of a 64-bit id wherever it stands, and changes no other number or text', () => {
    const id = '9007199254740993';
    const body = String.raw`{"answer":"\" ${id}","sources":[{"entity":{"doc_id":${id}},"ids":[-${id}, 9007199254740991, 0.${id}]}]}`;
    const { answer, sources } = parseReply(Buffer.from(body));
    assert.deepEqual([answer, sources[0].id], [`" ${id}`, id]);
    assert.deepEqual(Object.fromEntries(sources[0].fields), {
      entity: { doc_id: id },
      ids: [`-${id}`, Number.MAX_SAFE_INTEGER, Number(`0.${id}`)],
    });
  });

  it('reads a source from under metadata, entity or both, and still passes those', () => {
    const inner = { doc_id: 'g3', doc_title: '三包规定', content: '文', article: '第九条', page_no: 2 };
    for (const source of [
      { metadata: inner },
      { entity: inner },
      { entity: { metadata: inner } },
      { metadata: { entity: inner } },
      { entity: { metadata: JSON.stringify(inner) } },
    ]) {
      const { id, title, text, fields } = sourceOf(source);
      assert.deepEqual([id, title, text], ['g3', '三包规定', '文']);
      assert.deepEqual(Object.fromEntries(fields), { ...source, article: '第九条', page_no: 2 });
    }
  });

  it("prefers an outer field, and takes the frameworks' names inside", () => {
    const metadata = { document_id: 8, title: '内', page: 1 };
    const { id, title, fields } = sourceOf({ page: 5, metadata });
    assert.deepEqual([id, title, Object.fromEntries(fields)], ['8', '内', { page: 5, metadata }]);
    assert.equal(sourceOf({ doc_title: '外', metadata }).title, '外');
  });

  it('reads an inner field where the outer one is blank, and a 64-bit id from metadata that is text', () => {
    const { id, fields } = sourceOf({ clause: '', metadata: '{"doc_id":9007199254740993,"clause":"5.1"}' });
    assert.deepEqual([id, Object.fromEntries(fields).clause], ['9007199254740993', '5.1']);
  });

  it('looks past an outer page below 1, and past outer text that is only spaces', () => {
    const metadata = { title: '内', text: '文', section: '5.1', page: 6 };
    for (const outer of [
      { page: 0, metadata },
      { page: '0-1', metadata },
      { entity: { page: -1, metadata } },
    ]) {
      const { title, text, fields } = sourceOf({ doc_title: ' ', text: '\n', section: ' ', ...outer });
      const { section, page } = Object.fromEntries(fields);
      assert.deepEqual({ title, text, section, page }, metadata);
    }
  });

  it('takes all page fields from the outermost layer that has a page', () => {
    const pages = [
      { page_start: 0, page_end: 0, metadata: { page_start: 4, page_end: 5 } },
      { page_number: 7, metadata: { page: 6 } },
      { page: 7, metadata: { page_start: 2, page_end: 3 } },
      { entity: { page_no: 9, metadata: { page: 8 } } },
    ].map((source) => pageOf(Object.fromEntries(sourceOf(source).fields)));
    assert.deepEqual(pages, ['4-5', '7', '7', '9']);
  });

  it('gives a long passage once, and keeps the fields beside it', () => {
    const text = '文'.repeat(2000);
    const source = sourceOf({ entity: { text, lang: 'zh' } });
    assert.deepEqual([source.text, source.fields], [text, [['entity', { lang: 'zh' }]]]);
  });

  it('keeps the answer, and the number and order of sources, whatever their fields', () => {
    const source = fc.tuple(
      fc.dictionary(fc.string(), fc.jsonValue()),
      fc.string({ unit: 'binary', minLength: 1 }),
    );
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.array(source), (answer, sources) => {
        const reply = parse({ answer, sources: sources.map(([fields, text]) => ({ ...fields, text })) });
        assert.equal(reply.answer, answer);
        assert.deepEqual(
          reply.sources.map(({ text }) => text),
          sources.map(([, text]) => text),
        );
      }),
      seeded(100),
    );
  });

  it('gives a reply or a contract error for any JSON, never anything else', () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.jsonValue(), fc.record({ answer: fc.jsonValue(), sources: fc.jsonValue() })),
        (json: any) => {
          const fits = typeof json?.answer === 'string' && Array.isArray(json.sources);
          if (fits && json.sources.length === 0) assert.deepEqual(parse(json).sources, []);
          if (!fits) assert.throws(() => parse(json), { outcome: 'contract_broken' });
        },
      ),
      seeded(),
    );
  });
});
