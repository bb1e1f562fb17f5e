import assert from 'node:assert/strict';
import { useStacks } from '../../support/stack.ts';
import { rpc, searchBody, send, stateless } from '../../support/wire.ts';

describe('odd params and ids', () => {
  const start = useStacks();
  let url, backend;
  beforeEach(async () => void ({ url, backend } = await start()));

  const eras = {
    '2025-11-25': (body) => ({ body, headers: { 'MCP-Protocol-Version': '2025-11-25' } }),
    '2026-07-28': stateless,
  };
  for (const [era, wrap] of Object.entries(eras)) {
    describe(`in ${era}`, () => {
      const answerTo = async (method, params) => (await send(url, wrap(rpc(method, params)))).json;

      it('serves a request that asks to be a task as usual', async () => {
        const _meta = { 'io.modelcontextprotocol/related-task': { taskId: 't' } };
        for (const task of [{ ttl: 60_000 }, {}, null, 5]) {
          const { result } = await answerTo('tools/call', {
            ...searchBody({ query: 'q' }).params,
            task,
            _meta,
          });
          assert.equal(result.structuredContent.answer, 'q [1]');
          assert.ok((await answerTo('tools/list', { task })).result.tools.length > 0);
        }
      });

      it('names an unknown resource in data.uri, with the code of this version', async () => {
        for (const uri of [`regulations://source/${'0'.repeat(20)}`, 'file:///notes.txt']) {
          const { error } = await answerTo('resources/read', { uri });
          assert.deepEqual([error.code, error.data], [era === '2026-07-28' ? -32602 : -32002, { uri }]);
        }
      });

      it('names the param that is wrong and what it must be', async () => {
        const lists = ['tools/list', 'prompts/list', 'resources/list', 'resources/templates/list'];
        for (const [method, params, expected] of [
          ...lists.map((list) => [list, { cursor: 5 }, 'params.cursor must be text.']),
          ['tools/call', {}, 'params.name is missing. It must be text.'],
          ['tools/call', { name: 'read_source', arguments: [] }, 'params.arguments must be an object.'],
          ['resources/read', { uri: 5 }, 'params.uri must be text.'],
          [
            'prompts/get',
            { name: 'p', arguments: { question: 5 } },
            'params.arguments.question must be text.',
          ],
          [
            'tools/list',
            { _meta: { progressToken: {} } },
            'params._meta.progressToken must be text or a number.',
          ],
        ]) {
          const { id, error } = await answerTo(method, params);
          assert.deepEqual(
            [id, error.code, error.message.replace(/ \(request \w+\)$/, '')],
            [1, -32602, expected],
          );
        }
        for (const params of [[], 'text', { _meta: 5 }]) {
          const { error } = (await send(url, { ...wrap(rpc('tools/list')), body: rpc('tools/list', params) }))
            .json;
          assert.equal(error.code, -32602);
          assert.match(error.message, /^params(\._meta)? must be an object\./);
        }
        assert.equal(backend.asked.length, 0);
      });
    });
  }

  it('leaves an unreadable id out from 2025-11-25 on, and makes it null before', async () => {
    const unreadable = ['{"id":', '[]', '5', ...[null, {}, 1.5].map((id) => ({ ...rpc('tools/list'), id }))];
    for (const [version, id] of [
      [undefined, null],
      ['2025-06-18', null],
      ['2025-11-25', undefined],
      ['2026-07-28', undefined],
    ]) {
      for (const body of unreadable) {
        const { status, json } = await send(url, { body, headers: { 'MCP-Protocol-Version': version } });
        assert.deepEqual([status, json.id, typeof json.error.code], [400, id, 'number'], `${version}`);
      }
    }
  });

  it("leaves it out of SDK v2's own refusals too", async () => {
    const _meta = { 'io.modelcontextprotocol/protocolVersion': '2099-01-01' };
    const notification = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { _meta } };
    const { status, json } = await send(
      url,
      stateless(notification, { 'MCP-Protocol-Version': '2099-01-01' }),
    );
    assert.deepEqual([status, 'id' in json, json.error.data.supported], [400, false, ['2026-07-28']]);
  });
});
