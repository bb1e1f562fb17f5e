import assert from 'node:assert/strict';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { rpc, search, searchBody, send, stateless, textOf, until } from '../../support/wire.ts';

describe('the pipeline', () => {
  const start = useStacks();

  it('refuses other roles alike, whatever they ask for and in either era, and audits each', async () => {
    const { url, backend, audit } = await start({ ALLOWED_ROLES: 'Admin' });
    const pairs = [
      [searchBody({ query: 'q' }), rpc('tools/call', { name: 'none' })],
      [searchBody({ query: 'q' }), searchBody({ top_k: 0 })],
      [rpc('prompts/get', { name: 'grounded_answer' }), rpc('prompts/get', { name: 'none' })],
      [
        rpc('resources/read', { uri: `regulations://source/${'0'.repeat(20)}` }),
        rpc('resources/read', { uri: 'file:///x' }),
      ],
    ];
    for (const wrap of [(body) => ({ body }), stateless]) {
      for (const pair of pairs) {
        const [a, b] = await Promise.all(
          pair.map(async (body) => (await send(url, wrap(body))).raw.replace(/request \w+/, '')),
        );
        assert.equal(a, b);
        assert.match(a, /Your role may not use this service/);
        // Outside the range that JSON-RPC and MCP reserve.
        assert.match(a, pair[0].method === 'tools/call' ? /"isError":true/ : /"code":-31403/);
      }
    }
    assert.deepEqual(
      audit().map(({ outcome }) => outcome),
      Array(16).fill('forbidden'),
    );
    assert.equal(backend.asked.length, 0);
    assert.equal((await search(url, 'q', { token: tokenFor('u', { role: 'admin' }) })).isError, undefined);
  });

  it('tells the model in both halves to call again, and then gives the answer', async () => {
    const { url, backend } = await start({ ANSWER_WAIT_MS: '200' });
    const release = backend.hold();
    const pending = await search(url, 'q');
    const { status, answer, sources, warnings } = pending.structuredContent;
    assert.deepEqual([status, answer, sources, warnings[0].code], ['pending', '', [], 'still_working']);
    for (const half of [warnings[0].message, textOf(pending)])
      assert.match(half, /again with the same arguments/);
    release();
    await until(async () => (await search(url, 'q')).structuredContent.answer === 'q [1]');
    assert.equal(backend.asked.length, 1);
  });

  for (const [era, wrap] of Object.entries({
    'the initialize era': (body) => ({ body }),
    '2026-07-28': stateless,
  })) {
    it(`audits a hang-up in ${era}, and keeps the answer for a renewed token`, async () => {
      const { url, backend, audit } = await start();
      const release = backend.hold();
      const hangUp = new AbortController();
      const dropped = send(url, { ...wrap(searchBody({ query: 'q' })), signal: hangUp.signal });
      await until(() => backend.asked.length === 1);
      hangUp.abort();
      await assert.rejects(dropped);
      await until(() => audit().length === 1);
      release();
      assert.equal(
        (await search(url, 'q', { token: tokenFor('user-1', { jti: 2 }) })).structuredContent.answer,
        'q [1]',
      );
      assert.deepEqual(
        [audit().map(({ outcome }) => outcome), backend.asked.length],
        [['hung_up', 'answered'], 1],
      );
    });
  }

  it("takes the longest draft in any JSON spelling, and leaves a longer one to the tool's own message", async () => {
    const { url } = await start();
    const [{ uri }] = (await search(url, 'q')).structuredContent.sources;
    const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16)}`;
    async function check(length) {
      const args = { draft: '𠮷'.repeat(length), uris: Array(100).fill(uri) };
      const body = JSON.stringify(rpc('tools/call', { name: 'check_draft', arguments: args }));
      return (await send(url, { body: body.replace(/[\ud800-\udfff]/g, escape) })).json.result;
    }
    assert.equal((await check(20_000)).isError, undefined);
    assert.match(textOf(await check(30_000)), /draft must be at most 20000 characters/);
  });

  it("lets nobody cancel another caller's request by its id", async () => {
    const { url, backend } = await start();
    const release = backend.hold();
    const answer = search(url, 'q');
    await until(() => backend.asked.length === 1);
    await send(url, {
      token: tokenFor('other'),
      body: { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } },
    });
    release();
    assert.equal((await answer).structuredContent.status, 'answered');
  });
});
