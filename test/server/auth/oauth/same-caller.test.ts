import assert from 'node:assert/strict';
import { useFolder } from '../../../support/cli.ts';
import { OAUTH, oauthClient } from '../../../support/oauth.ts';
import { useStacks } from '../../../support/stack.ts';
import { tokenFor } from '../../../support/tokens.ts';
import { callTool, search, send } from '../../../support/wire.ts';

describe("a user with a browser sign-in and with the backend's JWT", () => {
  const start = useStacks();
  const folder = useFolder();

  for (const [first, second] of [
    ['browser', 'backend'],
    ['backend', 'browser'],
  ]) {
    describe(`who asks with the ${first}'s token, and comes back with the ${second}'s`, () => {
      let url, answer, token, stranger;
      beforeEach(async () => {
        ({ url } = await start({ ...OAUTH, RECORDS_DIR: folder.file(crypto.randomUUID()) }));
        const client = await oauthClient(url);
        const tokensOf = async (username) => {
          const { location } = (await client.submit({}, { username })).headers;
          const { json } = await client.exchange(new URL(location).searchParams.get('code'));
          return { browser: json.access_token, backend: tokenFor(username) };
        };
        const tokens = await tokensOf('li');
        [token, stranger] = [tokens[second], (await tokensOf('wang'))[second]];
        answer = (await search(url, 'q', { token: tokens[first] })).structuredContent;
      });
      const get = (path, as) => send(new URL(path, url), { method: 'GET', token: as });

      it('has the same citations, which nobody else has', async () => {
        const { uri } = answer.sources[0];
        for (const [tool, args] of [
          ['read_source', { uri }],
          ['check_draft', { draft: '生产者应当在十个工作日内备案。[1]', uris: [uri] }],
        ] as const) {
          assert.equal((await callTool(url, tool, args, { token })).isError, undefined, tool);
          assert.equal((await callTool(url, tool, args, { token: stranger })).isError, true, tool);
        }
      });

      it('has the same records, which nobody else has', async () => {
        for (const format of ['json', 'html']) {
          const path = `/records/${answer.record_id}.${format}`;
          assert.deepEqual([(await get(path, token)).status, (await get(path, stranger)).status], [200, 404]);
        }
        const listed = async (as) => (await get('/records.json', as)).json.records.map(({ id }) => id);
        assert.deepEqual([await listed(token), await listed(stranger)], [[answer.record_id], []]);
      });
    });
  }
});
