import assert from 'node:assert/strict';
import { ASK_PATH } from '../../lib/server/backend/ask.ts';
import { createAccount } from '../../lib/demo/account.ts';
import { startDemoBackend, type DemoBackend } from '../../lib/demo/backend.ts';
import { DOCUMENTS_PATH, LOGIN_PATH, SEARCH_PATH } from '../../lib/demo/openapi.ts';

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
    const { answer, sources } = await (await ask('{"query":"召回"}', access_token)).json();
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
      assert.equal(reply.headers.get('www-authenticate'), 'Bearer');
    }
  });

  it('answers a bad field with 422 and its place', async () => {
    for (const [body, loc] of [
      ['{}', ['body', 'query']],
      ['{"query":"x","top_k":21}', ['body', 'top_k']],
      ['{', ['body', 0]],
    ] as const) {
      const reply = await ask(body);
      assert.equal(reply.status, 422);
      assert.deepEqual((await reply.json()).detail[0].loc, loc);
    }
  });

  it('answers a wrong path, a wrong method and a huge body in JSON', async () => {
    const replies = [
      await fetch(`${backend.url}/nope`),
      await fetch(backend.url + ASK_PATH),
      await ask('x'.repeat(70_000)),
    ];
    assert.deepEqual(
      await Promise.all(replies.map(async (reply) => [reply.status, (await reply.json()).detail])),
      [
        [404, 'Not Found'],
        [405, 'Method Not Allowed'],
        [413, 'Request body too large'],
      ],
    );
  });
});
