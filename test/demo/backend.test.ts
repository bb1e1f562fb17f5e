import assert from 'node:assert/strict';
import { ASK_PATH } from '../../lib/server/backend/ask.ts';
import { createAccount } from '../../lib/demo/account.ts';
import {
  DOCUMENTS_PATH,
  LOGIN_PATH,
  SEARCH_PATH,
  startDemoBackend,
  type DemoBackend,
} from '../../lib/demo/backend.ts';

describe('the demo backend', () => {
  const account = createAccount('demo-test-secret');
  const passages = [
    { file: 'a.md', title: '办法', heading: '第一条', context: '', text: '召回缺陷汽车。', position: 1 },
  ];
  let backend: DemoBackend;
  before(async () => (backend = await startDemoBackend({ passages, account, authEnabled: true })));
  after(() => backend.stop());

  const ask = (body: string, token = account.issueToken()) =>
    fetch(backend.url + ASK_PATH, { method: 'POST', body, headers: { Authorization: `Bearer ${token}` } });
  const login = (password: string) =>
    fetch(backend.url + LOGIN_PATH, {
      method: 'POST',
      body: new URLSearchParams({ username: 'demo', password }),
    });

  it('answers with a token from its login route', async () => {
    const { access_token } = await (await login(account.password)).json();
    const { answer, sources } = await (await ask('{"query":"召回","top_k":5}', access_token)).json();
    assert.match(answer, /- 【条款第一条】召回缺陷汽车。/);
    assert.deepEqual(sources, [
      {
        doc_id: 'a.md',
        doc_title: '办法',
        chunk_id: 'a.md:1',
        section_title: '第一条',
        score: 1,
        text: '召回缺陷汽车。',
      },
    ]);
  });

  it('refuses a wrong password, and a token that is missing or signed with another secret', async () => {
    for (const reply of [
      await login('nope'),
      await ask('{}', ''),
      await fetch(backend.url + SEARCH_PATH, { method: 'POST' }),
      await fetch(backend.url + DOCUMENTS_PATH),
      await ask('{}', createAccount('other').issueToken()),
    ]) {
      assert.equal(reply.status, 401);
    }
  });

  it('answers a bad field with 422 and its place', async () => {
    for (const [body, loc] of [
      ['{}', ['body', 'query']],
      ['{"query":"x","top_k":21}', ['body', 'top_k']],
      ['{', ['body']],
    ] as const) {
      const reply = await ask(body);
      assert.equal(reply.status, 422);
      assert.deepEqual((await reply.json()).detail[0].loc, loc);
    }
  });
});
