import assert from 'node:assert/strict';
import fc from 'fast-check';
import { z } from 'zod';
import { defineTool, parseArguments } from '../../../lib/server/catalogue/definitions.ts';
import { offer, offerFor } from '../../../lib/server/catalogue/offer.ts';
import { searchArguments } from '../../../lib/server/catalogue/search-regulations.ts';
import { seeded } from '../../support/seed.ts';

const ROUTES = { BACKEND_SEARCH_PATH: '/search', BACKEND_DOCUMENTS_PATH: '/documents' };
const schema = searchArguments('', '');
const parse = (args) => parseArguments(schema, args);

describe("search_regulations' arguments", () => {
  it('reads top_k as models send it', () => {
    for (const [top_k, expected] of [
      ['7', 7],
      [' ７', 7],
      [20, 20],
      [null, 5],
      ['', 5],
      ['null', 5],
      [undefined, 5],
    ]) {
      assert.equal(parse({ query: 'q', top_k }).top_k, expected);
    }
  });

  it('names the range for any other top_k', () => {
    for (const top_k of ['abc', true, 2.5, 0, 21, '0x5', [5], 1e99]) {
      assert.throws(() => parse({ query: 'q', top_k }), {
        message: /^top_k must be a whole number from 1 to 20; got \S+\.$/,
      });
    }
  });

  it('takes a bare standard number, and repairs a lone surrogate', () => {
    assert.equal(parse({ query: 7258 }).query, '7258');
    assert.equal(parse({ query: 'a\ud842' }).query, 'a\ufffd');
  });

  it('counts characters as the backend does', () => {
    assert.equal(parse({ query: '𠮷'.repeat(2000) }).query.length, 4000);
    assert.throws(() => parse({ query: '𠮷'.repeat(2001) }), /at most 2000 characters/);
  });

  it('says what is needed when there is no question', () => {
    for (const args of [undefined, {}, { query: ' \u3000\n\u200b' }, { query: null }, { query: [] }]) {
      assert.throws(() => parse(args), {
        message: 'query is required: the question as text, 1 to 2000 characters.',
      });
    }
    assert.throws(() => parse({ query: '????' }), /UTF-8/);
  });

  it('gives the backend something that it accepts, or an error of ours, for any JSON', () => {
    const anyText = fc.string({ unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)) });
    const topK = fc.oneof(fc.jsonValue(), fc.nat(25), fc.nat(25).map(String));
    let accepted = 0;
    fc.assert(
      fc.property(fc.oneof(anyText, fc.jsonValue()), topK, (query, top_k) => {
        let args;
        try {
          args = parse({ query, top_k });
        } catch (error: any) {
          return error.outcome === 'invalid' && /^(query|top_k) /.test(error.message);
        }
        accepted++;
        return (
          args.query !== '' &&
          args.query.isWellFormed() &&
          Number.isInteger(args.top_k) &&
          args.top_k >= 1 &&
          args.top_k <= 20
        );
      }),
      seeded(500),
    );
    assert.ok(accepted > 50);
  });
});

describe('the catalogue', () => {
  it('advertises plain types and the bounds', () => {
    const { properties, required } = offer.tools[0].inputSchema as any;
    const { query, top_k } = properties;
    assert.deepEqual(required, ['query']);
    assert.deepEqual([query.type, query.minLength, query.maxLength], ['string', 1, 2000]);
    assert.deepEqual([top_k.type, top_k.minimum, top_k.maximum, top_k.default], ['integer', 1, 20, 5]);
    assert.doesNotMatch(
      JSON.stringify(offerFor(ROUTES).tools),
      /\$schema|anyOf|oneOf|"type":\[|additionalProperties/,
    );
  });

  it('refuses a tool that is not declared read-only', () => {
    const tool: any = { name: 'erase', annotations: {}, input: z.object({}), output: z.object({}) };
    assert.throws(() => defineTool(tool), /erase is not declared read-only/);
  });

  it('names a tool that needs a route only when that route is set', () => {
    const named = (settings) =>
      new Set(JSON.stringify(offerFor(settings)).match(/find_passages|list_documents/g));
    assert.deepEqual(
      offer.tools.map(({ name }) => name),
      ['search_regulations', 'read_source', 'check_draft'],
    );
    assert.deepEqual(named({}), new Set());
    assert.deepEqual(named({ BACKEND_SEARCH_PATH: '/search' }), new Set(['find_passages']));
    assert.deepEqual(named({ BACKEND_DOCUMENTS_PATH: '/documents' }), new Set(['list_documents']));
    assert.deepEqual(
      offerFor(ROUTES)
        .tools.slice(3)
        .map(({ inputSchema }) => inputSchema.required),
      [['query'], undefined],
    );
  });
});
