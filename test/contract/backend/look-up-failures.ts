import assert from 'node:assert/strict';
import { textOf } from '../../support/wire.ts';
import { outcomeOf } from './nocked.ts';

/** The failures that the search route and the documents route share. */
export function itReportsFailures(setting, route, calling) {
  const item = { doc_title: '题', text: '文' };
  for (const [name, status, body, outcome, advice] of [
    ['no list', 200, { total: 0 }, 'contract_broken', setting],
    ['a list of names', 200, { items: ['a.pdf'], errors: [] }, 'contract_broken', setting],
    ['a list one level down', 200, { data: { items: [item] }, tags: [] }, 'contract_broken', setting],
    ['two lists', 200, { laws: [item], standards: [item] }, 'contract_broken', 'several'],
    ['a page of HTML', 200, '<html>', 'contract_broken', 'not JSON'],
    ['an error beside an empty list', 200, { items: [], error: 'milvus' }, 'backend_error', 'of its own'],
    ['a 401', 401, {}, 'token_refused', 'sign in again'],
    ['a 404', 404, {}, 'request_refused', setting],
    [
      'a reply over the cap',
      200,
      [{ ...item, text: 'a'.repeat(2 << 20) }],
      'contract_broken',
      'BACKEND_MAX_BYTES',
    ],
  ] as const) {
    it(`turns ${name} into ${outcome}, never into an empty result`, async () => {
      route().reply(status, body);
      const result = await calling();
      assert.equal(outcomeOf(result), outcome);
      assert.ok(textOf(result).includes(advice), textOf(result));
    });
  }
}
