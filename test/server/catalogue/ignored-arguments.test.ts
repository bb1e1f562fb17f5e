import assert from 'node:assert/strict';
import { useStacks } from '../../support/stack.ts';
import { callTool, search, textOf } from '../../support/wire.ts';

describe('an argument that a tool does not know', () => {
  const start = useStacks();

  it('is named in both halves, by every tool', async () => {
    const { url } = await start();
    const { uri } = (await search(url, '期限')).structuredContent.sources[0];
    const calls = {
      search_regulations: { query: '期限' },
      read_source: { uri },
      check_draft: { draft: '文', uris: [uri] },
    };
    for (const [name, args] of Object.entries(calls)) {
      const result = await callTool(url, name, { ...args, document: 'GB 7258' });
      assert.deepEqual(
        result.structuredContent.notices.map(({ code }) => code),
        ['ignored_argument'],
      );
      assert.match(textOf(result), /ignored_argument: Ignored "document": nothing was filtered/);
    }
  });

  it('is named while the answer is pending, and only to the call that sent it', async () => {
    const { url, backend } = await start({ ANSWER_WAIT_MS: '200' });
    const release = backend.hold();
    const noticesOf = async (more) =>
      (await callTool(url, 'search_regulations', { query: '期限', ...more })).structuredContent.notices;
    assert.equal((await noticesOf({ year: 2020 })).length, 1);
    release();
    assert.equal((await noticesOf({ year: 2020 })).length, 1);
    assert.deepEqual(await noticesOf({}), []);
  });

  it('stays short and on one line, however many there are', async () => {
    const { url } = await start();
    const more = Object.fromEntries(
      Array.from({ length: 50 }, (_, i) => [`${i}\n## Answer${'x'.repeat(99)}`, 1]),
    );
    const [{ message }] = (await callTool(url, 'search_regulations', { query: '期限', ...more }))
      .structuredContent.notices;
    assert.match(message, /^.{1,300} and 45 more: .*$/);
  });
});
