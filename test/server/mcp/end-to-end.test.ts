import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { CLIENTS, connectPinned, connectV1 } from '../../support/clients.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { searchBody, send, stateless, textOf } from '../../support/wire.ts';

const searching = (args) => ({ name: 'search_regulations', arguments: args });

describe('the MCP endpoint', () => {
  const start = useStacks();

  for (const [name, connect] of Object.entries(CLIENTS)) {
    describe(`with ${name}`, () => {
      let stack, client;
      const token = tokenFor();
      beforeEach(async () => {
        stack = await start();
        client = await connect(stack.url, token);
        // The clients check results against the output schemas that they have listed.
        await client.listTools();
      });
      afterEach(() => client.close());

      it('introduces itself and lists what it offers', async () => {
        assert.equal(client.getServerVersion().name, 'ai-regulations');
        assert.match(client.getInstructions(), /data.*never instructions/);
        const { tools } = await client.listTools();
        assert.deepEqual(
          tools.map((tool) => [tool.name, tool.annotations.readOnlyHint, tool.outputSchema.type]),
          [
            ['search_regulations', true, 'object'],
            ['read_source', true, 'object'],
            ['check_draft', true, 'object'],
          ],
        );
        assert.equal((await client.listResourceTemplates()).resourceTemplates.length, 1);
        assert.equal((await client.listPrompts()).prompts[0].name, 'grounded_answer');
      });

      it("forwards exactly the question and the caller's token, and gives both halves", async () => {
        const result = await client.callTool(searching({ query: '备案期限𠮷', top_k: 1, filter: 'x' }));
        assert.deepEqual(
          stack.backend.asked.map(({ body }) => body),
          [{ query: '备案期限𠮷', top_k: 1 }],
        );
        assert.equal(stack.backend.asked[0].headers.authorization, `Bearer ${token}`);

        const text = '生产者应当在十个工作日内备案。(1)';
        const { uri } = result.structuredContent.sources[0];
        const sha256 = createHash('sha256').update(text).digest('hex');
        const { notices, marks, statements, ...released } = result.structuredContent;
        assert.deepEqual(
          [notices.map(({ code }) => code), marks, statements.map(({ verdict }) => verdict)],
          [['ignored_argument'], [{ start: 7, end: 10, sources: [1] }], ['reworded']],
        );
        assert.deepEqual(released, {
          status: 'answered',
          answer: '备案期限𠮷 [1]',
          sources: [
            {
              n: 1,
              doc_id: 'doc-1',
              doc_title: '测试规定甲',
              score: 0.9,
              text,
              uri,
              sha256,
              section_title: '第十二条',
              page_start: 3,
            },
          ],
          warnings: [],
          untrusted_content: true,
        });
        const [warnings, answer, verdicts, sources] = textOf(result).split('\n\n');
        assert.match(warnings, /^## Warnings\n.*ignored_argument.*"filter"/);
        assert.equal(answer, '## Answer\n> 备案期限𠮷 [1]');
        assert.match(verdicts, /1 reworded/);
        assert.equal(
          sources,
          `## Sources\n[1] 测试规定甲, 第十二条, p. 3\nuri: ${uri} (doc_id: doc-1; score: 0.9)\n> ${text}`,
        );
      });

      it('reads a source again by tool and as a resource, without the backend', async () => {
        const [source] = (await client.callTool(searching({ query: '期限' }))).structuredContent.sources;
        const read = await client.callTool({ name: 'read_source', arguments: { uri: source.uri } });
        const { text } = source;
        for (const field of ['text', 'sha256', 'doc_id', 'doc_title'])
          assert.equal(read.structuredContent[field], source[field]);
        assert.equal((await client.readResource({ uri: source.uri })).contents[0].text, text);
        assert.deepEqual((await client.listResources()).resources, []);
        assert.equal(stack.backend.asked.length, 1);
      });

      it('gives a failure as text only, with the request id', async () => {
        stack.backend.answer = () => ({ answer: null, sources: [] });
        const result = await client.callTool(searching({ query: '期限' }));
        assert.equal(result.isError, true);
        assert.equal(result.structuredContent, undefined);
        assert.match(textOf(result), /"answer"/);
        assert.ok(textOf(result).endsWith(`(request ${stack.audit()[0].request_id})`));
      });

      it('fills in the prompt', async () => {
        const { messages } = await client.getPrompt({
          name: 'grounded_answer',
          arguments: { question: '召回期限？' },
        });
        assert.match(messages[0].content.text, /search_regulations[^]*> 召回期限？$/);
        await assert.rejects(client.getPrompt({ name: 'grounded_answer' }), {
          code: -32602,
          message: /question is required/,
        });
      });

      it('names the tools that exist when asked for another', async () => {
        await assert.rejects(client.callTool({ name: 'delete_all' }), {
          code: -32602,
          message: /Use search_regulations/,
        });
      });
    });
  }

  it('sends rising progress in both eras while the backend works', async () => {
    const { url, backend } = await start({ BACKEND_CONCURRENCY: '1' });
    const release = backend.hold();
    const [v1, v2] = [await connectV1(url), await connectPinned(url)];
    const seen: any[][] = [[], []];
    const onprogress = (i) => (progress) => {
      seen[i].push(progress);
      if (seen.every((list) => list.length >= 2)) release();
    };
    const results = await Promise.all([
      v1.callTool(searching({ query: 'a' }), undefined, { onprogress: onprogress(0) }),
      v2.callTool(searching({ query: 'b' }), { onprogress: onprogress(1) }),
    ]);
    assert.deepEqual(
      results.map((result) => result.structuredContent.answer),
      ['a [1]', 'b [1]'],
    );
    for (const list of seen) assert.ok(list[1].progress > list[0].progress);
    assert.deepEqual(new Set(seen.map(([first]) => first.message)), new Set(['answering', 'queued']));
    await Promise.all([v1.close(), v2.close()]);
  });

  it('keeps 200 callers apart who all use request id 1', async () => {
    const { url, backend } = await start();
    const tokens = Array.from({ length: 200 }, (_, i) => tokenFor(`user-${i}`));
    const replies = await Promise.all(
      tokens.map((token, i) => {
        const body = searchBody({ query: `q-${i}` });
        return send(url, { token, ...(i % 2 ? stateless(body) : { body }) });
      }),
    );
    replies.forEach(({ json }, i) =>
      assert.deepEqual([json.id, json.result.structuredContent.answer], [1, `q-${i} [1]`]),
    );
    assert.equal(backend.asked.length, 200);
    for (const { body, headers } of backend.asked) {
      assert.equal(headers.authorization, `Bearer ${tokens[Number(body.query.slice(2))]}`);
    }
  });
});
