import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseReply, TEXT_KEYS } from '../../../lib/server/backend/reply.ts';
import { seeded } from '../../support/seed.ts';

const parse = (json, textKey?) => parseReply(Buffer.from(JSON.stringify(json)), textKey);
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
    const body = `{"answer":"a","sources":[{"deep":${'['.repeat(50_000)}${']'.repeat(50_000)}}]}`;
    assert.deepEqual(parseReply(Buffer.from(body)).sources[0].fields, [['deep', '']]);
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
