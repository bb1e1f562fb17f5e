import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { callTool, rpc, search, send, stateless, textOf } from '../../support/wire.ts';

const sha256Of = (text) => createHash('sha256').update(text).digest('hex');

describe('reading a source again', () => {
  const start = useStacks();

  async function readWhole(url, uri, budget) {
    let whole = '';
    for (let offset = 0; offset !== undefined;) {
      const result = await callTool(url, 'read_source', { uri, offset });
      const { text, next_offset } = result.structuredContent;
      assert.ok(text.length <= budget && text.isWellFormed());
      assert.ok(textOf(result).includes(text) && textOf(result).includes(next_offset ?? 'the end'));
      whole += text;
      offset = next_offset;
    }
    return whole;
  }

  it('fits 20 passages of 5,000 characters in the budget, and pages rebuild each one', async () => {
    const { url, backend, audit } = await start({ RESULT_MAX_CHARS: '2000' });
    const passages = Array.from(
      { length: 20 },
      (_, i) => `${String.fromCodePoint(0x4e00 + i)}${'条𠮷'.repeat(2500)}`,
    );
    backend.answer = () => ({
      answer: '答[1]',
      sources: passages.map((text, i) => ({ doc_id: i, doc_title: `题${i}`, text })),
    });
    const result = await search(url, 'q');
    const { answer, sources } = result.structuredContent;
    assert.ok(answer.length + sources.map(({ text }) => text).join('').length <= 2000);
    assert.deepEqual(
      audit()[0].sources.map(({ sha256 }) => sha256),
      passages.map(sha256Of),
    );
    for (const [i, passage] of passages.entries()) {
      assert.ok(textOf(result).includes(`[${i + 1}] 题${i}\nuri: ${sources[i].uri}`));
      assert.equal(await readWhole(url, sources[i].uri, 2000), passage);
      assert.equal(sources[i].sha256, sha256Of(passage));
    }
    assert.equal(backend.asked.length, 1);
  });

  it('gives the rest of an answer that had to be cut', async () => {
    const { url } = await start({ RESULT_MAX_CHARS: '100' });
    const result = await search(url, '长'.repeat(250));
    const { answer_uri } = result.structuredContent;
    assert.ok(textOf(result).includes(answer_uri));
    assert.equal(await readWhole(url, answer_uri, 100), `${'长'.repeat(250)} [1]`);
  });

  it("treats someone else's URI exactly like an unknown one", async () => {
    const { url } = await start();
    const { uri } = (await search(url, 'q')).structuredContent.sources[0];
    const replies = async (target, token) => {
      const bodies = [
        rpc('resources/read', { uri: target }),
        rpc('tools/call', { name: 'read_source', arguments: { uri: target } }),
      ];
      const sent = await Promise.all(
        bodies.flatMap((body) => [send(url, { body, token }), send(url, { ...stateless(body), token })]),
      );
      return sent.map(
        ({ status, raw }) => `${status} ${raw.replace(/request \w+/, '').replace(target, 'URI')}`,
      );
    };
    const unknown = await replies(`regulations://source/${'0'.repeat(20)}`, tokenFor());
    assert.ok(unknown.every((reply) => reply.includes('Search again')));
    for (const other of [
      tokenFor('user-2'),
      tokenFor('user-1', { role: 'admin' }),
      tokenFor('user-1', { iss: 'other' }),
      tokenFor('user-1', { scope: 'public' }),
    ]) {
      assert.deepEqual(await replies(uri, other), unknown);
    }
  });

  it('names the clause, page and status, and says that the article may go on, in both halves', async () => {
    const { url, backend } = await start();
    const source = { doc_title: '办法', clause: '第七条', page: 12, status: '已废止', text: '应当备案。' };
    backend.answer = () => ({ answer: '见[1]。', sources: [source] });
    const { uri } = (await search(url, 'q')).structuredContent.sources[0];
    const result = await callTool(url, 'read_source', { uri });
    const { clause, page, status, note } = result.structuredContent;
    assert.deepEqual([clause, page, status], ['第七条', '12', '已废止']);
    assert.match(note, /end of this passage. The article may go on/);
    assert.match(textOf(result), /^Source: 办法, 第七条, p. 12\nStatus: 已废止\n/);
    assert.ok(textOf(result).endsWith(note));
  });

  it('marks the resource private, and refuses an offset past the end', async () => {
    const { url } = await start();
    const { uri } = (await search(url, 'q')).structuredContent.sources[0];
    assert.equal(
      (await send(url, stateless(rpc('resources/read', { uri })))).json.result.cacheScope,
      'private',
    );
    assert.match(
      textOf(await callTool(url, 'read_source', { uri, offset: 999 })),
      /offset must be from 0 to 18/,
    );
  });
});
