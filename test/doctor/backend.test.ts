import assert from 'node:assert/strict';
import jwt from 'jsonwebtoken';
import { NotConnected } from '../../lib/server/backend/failures.ts';
import { parseSettings } from '../../lib/server/config/settings.ts';
import { createAccount } from '../../lib/demo/account.ts';
import { DOCUMENTS_PATH, SEARCH_PATH, startDemoBackend } from '../../lib/demo/backend.ts';
import { loadCorpus, SAMPLES } from '../../lib/demo/corpus.ts';
import { unreachable } from '../../lib/doctor/backend/check-reach.ts';
import { examineBackend } from '../../lib/doctor/backend/examine.ts';
import { useFolder } from '../support/cli.ts';
import { now, SECRET, tokenFor } from '../support/tokens.ts';
import { collect } from './checklist.ts';
import { PASSWORD, startFastApi } from './fastapi.ts';

const ACCOUNT = { username: 'li', password: PASSWORD };

function examineUrl(BACKEND_URL: string, values = {}, given: object = ACCOUNT) {
  const settings = parseSettings({ BACKEND_URL, JWT_SECRET: SECRET, ...values });
  return collect(examineBackend({ settings, origins: {}, notes: [] }, given));
}

async function examine(options = {}, values = {}, given: object = ACCOUNT) {
  const backend = await startFastApi(options);
  try {
    return { ...(await examineUrl(backend.url, values, given)), seen: backend.seen, called: backend.called };
  } finally {
    await backend.stop();
  }
}

describe('doctor, against a backend', () => {
  const folder = useFolder();

  for (const openApi of [true, false]) {
    describe(openApi ? 'with /openapi.json' : 'without /openapi.json', () => {
      it('passes with one sign-in and one question, and names the passage field', async () => {
        const { named, said, seen } = await examine({ openApi });
        assert.deepEqual(
          [named('fail'), named('warn'), named('skip')],
          [[], [], ['page', 'search', 'documents', ...(openApi ? [] : ['unused'])]],
        );
        assert.match(said('sources'), /doc_id, doc_title, content\. The passage is in "content"/);
        assert.deepEqual(seen, { questions: 1, signIns: ['/api/v1/auth/token'] });
      });

      it('finds a moved JSON login without naming an account or asking a question', async () => {
        const options = { openApi, guarded: false, loginPath: '/auth/login', loginType: 'application/json' };
        const { failsOnly, seen } = await examine(options, {}, {});
        failsOnly('login', /BACKEND_LOGIN_PATH=\/auth\/login and BACKEND_LOGIN_FORMAT=json/);
        assert.deepEqual(seen, { questions: 0, signIns: [] });
      });

      it('names a wrong login format, and a login field that we do not send', async () => {
        (await examine({ openApi }, { BACKEND_LOGIN_FORMAT: 'json' })).failsOnly(
          'login',
          /takes form, not json/,
        );
        (await examine({ openApi, userField: 'email' })).failsOnly('login', /requires email/);
      });

      it('names a renamed request field, even one that the backend would drop in silence', async () => {
        (await examine({ openApi, queryField: 'question' })).failsOnly('request', /"query".*"question"/);
        (await examine({ openApi, topKField: 'k' })).failsOnly('request', /"top_k"/);
      });
    });
  }

  it('passes against the demo backend', async () => {
    const account = createAccount(SECRET);
    const backend = await startDemoBackend({
      passages: loadCorpus(SAMPLES).passages,
      account,
      authEnabled: true,
    });
    const routes = { BACKEND_SEARCH_PATH: SEARCH_PATH, BACKEND_DOCUMENTS_PATH: DOCUMENTS_PATH };
    const { named, said } = await examineUrl(backend.url, routes, account).finally(() => backend.stop());
    assert.deepEqual([named('fail'), named('warn'), named('skip')], [[], ['login'], ['page', 'unused']]);
    assert.match(said('search'), /gave 5 passages.*GB 18352.*starts "国六排放标准分/);
    assert.match(said('documents'), /gave 12 documents\. .*示例摘要/);
  });

  it('names, but sends no password to, a route that may not be a login', async () => {
    const { failsOnly, seen } = await examine({ loginPath: '/api/v1/users' });
    failsOnly('login', /no login route at \/api\/v1\/auth\/token.*\/api\/v1\/users \(form\)/);
    assert.deepEqual(seen.signIns, []);
  });

  it('tries a wrong password once', async () => {
    const { failsOnly, seen } = await examine({}, {}, { ...ACCOUNT, password: 'wrong' });
    failsOnly('sign-in', /refused the username or password/);
    assert.equal(seen.signIns.length, 1);
  });

  it('names the token setting that is wrong', async () => {
    (await examine({}, { JWT_SECRET: 'other' })).failsOnly('token', /JWT_SECRET is not the key/);
    const hs512 = jwt.sign({ exp: now() + 60 }, SECRET, { algorithm: 'HS512' });
    (await examine({ token: hs512 })).failsOnly('token', /JWT_ALGORITHM=HS512/);
    (await examine({}, { JWT_ISSUER: 'x' })).failsOnly('token', /unset JWT_ISSUER/);
    const roleless = tokenFor('li', { role: undefined });
    (await examine({ token: roleless }, { ALLOWED_ROLES: 'legal' })).failsOnly('token', /no role claim/);
  });

  it('warns of short tokens only where users sign in through the browser', async () => {
    const oauth = { OAUTH_ENABLED: 'true', PUBLIC_URL: 'https://regs.example' };
    const lasting = (hours) => ({ token: tokenFor('li', { exp: now() + hours * 3600 }) });
    assert.deepEqual((await examine(lasting(1), oauth)).named('warn'), ['lifetime']);
    assert.deepEqual((await examine(lasting(12), oauth)).named('warn'), []);
    assert.deepEqual((await examine(lasting(1))).named('warn'), []);
  });

  it('blames the token, not the secret, when the backend refuses it too', async () => {
    const { said } = await examine({}, {}, { token: tokenFor('li', {}, 'elsewhere') });
    assert.match(said('token'), /Neither JWT_SECRET nor the backend/);
  });

  it('names a wrong port, scheme and path', async () => {
    const backend = await startFastApi();
    try {
      (await examineUrl(backend.url.replace('http', 'https'))).failsOnly('backend', /TLS handshake/);
      (await examineUrl(`${backend.url}/api/v1`)).failsOnly(
        'backend',
        new RegExp(`BACKEND_URL=${backend.url};`),
      );
    } finally {
      await backend.stop();
    }
    (await examineUrl(backend.url)).failsOnly('backend', /was refused.*port in BACKEND_URL/);
  });

  it('tells DNS from an untrusted certificate', () => {
    const settings = parseSettings({ BACKEND_URL: 'https://rag.example', JWT_SECRET: SECRET });
    assert.match(
      unreachable(settings, new NotConnected('ENOTFOUND')).message,
      /rag\.example: the host name is not known/,
    );
    assert.match(
      unreachable(settings, new NotConnected('DEPTH_ZERO_SELF_SIGNED_CERT')).fix!,
      /BACKEND_CA_FILE/,
    );
  });

  it('fails on clocks that are too far apart', async () => {
    (await examine({ aheadS: -120 })).failsOnly('clock', /1\d\d s behind/);
  });

  it('warns of an open ask route and of narrower bounds', async () => {
    const { named } = await examine({ guarded: false, maxTopK: 10 });
    assert.deepEqual([named('fail'), named('warn')], [[], ['guard', 'request']]);
  });

  it('suggests BACKEND_TEXT_KEY for an unknown passage field, and passes with it', async () => {
    const reply = { answer: '答', sources: [{ doc_title: '很长很长的标题', body: '条文。', lang: 'zh' }] };
    (await examine({ reply })).failsOnly('sources', /BACKEND_TEXT_KEY=body/);
    assert.match((await examine({ reply }, { BACKEND_TEXT_KEY: 'body' })).said('sources'), /is in "body"/);
  });

  it('finds the passage under metadata, or suggests the field there', async () => {
    const replyWith = (metadata) => ({ answer: '答', sources: [{ doc_title: '甲', metadata }] });
    const found = await examine({ reply: replyWith({ content: '条文。' }) });
    assert.match(found.said('sources'), /in "content", under metadata or entity/);
    (await examine({ reply: replyWith({ body: '条文。' }) })).failsOnly('sources', /BACKEND_TEXT_KEY=body/);
  });

  it('says which kinds of mess a real reply holds, and no others', async () => {
    const sources = [
      { doc_title: '甲', text: '<table><tr><td>限值</td><td>$8\\,\\mathrm{kg}$</td></tr></table>' },
      { doc_id: 2 ** 60, entity: { text: '记 录 保 存 三 十 年', page: 0, status: 'Repealed' } },
      { text: '\u2f06年 <img src="data:image/gif;base64,R0lGODlh">' },
    ];
    const answer = '<think>嗯</think>限值为**8 kg**[ID:0]【3:1†source】';
    const messy = await examine({ reply: { answer, sources } });
    assert.deepEqual(messy.named('warn'), ['page']);
    assert.deepEqual(
      messy
        .said('reply')
        .trim()
        .split(/(?<=\.) /),
      [
        "In the answer: the model's reasoning, marks that count from zero, marks that point at no known source, Markdown.",
        'In the passages: HTML, LaTeX, tables, inline images, OCR spaces, Kangxi radicals.',
        "In the sources' fields: fields under metadata or entity, 64-bit ids, a page below 1, a status that says not in force.",
      ],
    );
    assert.equal(
      (await examine()).said('reply').trim(),
      "In the answer: marks that count from one. In the passages: nothing special. In the sources' fields: nothing special.",
    );
  });

  it('warns where part of a reply is lost', async () => {
    const source = { doc_title: '甲', text: '条文' };
    for (const [reply, check, words] of [
      [{ answer: '<think>先查', sources: [source] }, 'question', /only reasoning/],
      [{ answer: '答', finish_reason: 'length', sources: [source] }, 'reply', /output limit/],
      [{ answer: '答', sources: [{ ...source, text: '(cid:31)(cid:9)' }] }, 'reply', /unmapped glyphs.*OCR/],
    ] as const) {
      const { named, said } = await examine({ reply });
      assert.deepEqual(named('warn'), [check]);
      assert.match(said(check), words);
    }
  });

  it('lists the routes and fields that the sidecar does not use', async () => {
    assert.match(
      (await examine()).said('unused'),
      /Routes: POST \/api\/v1\/auth\/register, GET \S+\{id\}, DELETE \S+\{id\}\. Request fields: filters\./,
    );
  });

  it('names the field of a reply that breaks the contract', async () => {
    (await examine({ reply: { result: '答', sources: [] } })).failsOnly('question', /"answer" is missing/);
  });

  it("shows the backend's own words for a failure, without the token", async () => {
    const token = tokenFor();
    const { failsOnly } = await examine({
      token,
      status: 500,
      reply: { detail: `Milvus is down (${token})` },
    });
    failsOnly('question', /HTTP 500.*Milvus is down \(\*+\)/);
  });

  it('names each safe default that the backend runs into, and a weak secret', async () => {
    const withClaims = (claims, values?) => examine({ token: tokenFor('li', claims) }, values);
    (await withClaims({ aud: 'rag' })).failsOnly('token', /set JWT_AUDIENCE=rag/);
    (await withClaims({ type: 'session' })).failsOnly('token', /set JWT_ACCESS_TYPES=session/);
    assert.match((await withClaims({ sub: undefined, user_id: 1.5 })).said('token'), /names no user/);
    assert.match((await withClaims({ sub: undefined, username: 'li' })).said('token'), /one name/);
    const long = await withClaims({ sub: undefined, user_id: 2 ** 60 }, { RECORDS_DIR: folder.path });
    assert.match(long.said('token'), /64-bit.*CHANGELOG/);

    const sized = (length) =>
      examine(
        { reply: { answer: '答', sources: [{ doc_title: '甲', text: 'x'.repeat(length) }] } },
        { BACKEND_MAX_BYTES: '65536' },
      );
    (await sized(70_000)).failsOnly('question', /raise that setting/);
    assert.match((await sized(20_000)).said('question'), /20 sources may be over.*Raise BACKEND_MAX_BYTES/);

    const weak = await examine({ token: tokenFor('li', {}, 'secret') }, { JWT_SECRET: 'secret' });
    assert.deepEqual(weak.named('warn'), ['settings']);
    assert.match(weak.said('settings'), /JWT_SECRET/);
  });

  it("prints a passage's start with the page that is cited, and warns of page 0", async () => {
    const onPages = (pages, values?) =>
      examine(
        {
          reply: {
            answer: '答',
            sources: pages.map((page) => ({ doc_title: '甲', text: '<p>条文</p>', page })),
          },
        },
        values,
      );
    assert.match(
      (await onPages([4])).said('page'),
      /甲, page 4, starts "条文".*next page, set BACKEND_FIRST_PAGE=0/,
    );
    assert.deepEqual((await onPages([4, 0])).named('warn'), ['page']);
    const set = await onPages([0], { BACKEND_FIRST_PAGE: '0' });
    assert.deepEqual(set.named('warn'), []);
    assert.match(set.said('page'), /page 1, starts.*previous page, set BACKEND_FIRST_PAGE=1/);
  });

  describe('that has routes for its library', () => {
    const post = (...required) => ({
      post: {
        requestBody: { content: { 'application/json': { schema: { required, properties: { query: {} } } } } },
      },
    });
    const list = { get: { parameters: [{ name: 'page_size', in: 'query' }] } };
    const routesGiving = (passages?, documents?) => ({
      '/api/v1/agent/chat': [post('query')],
      '/api/v1/admin/search': [post('query', 'index')],
      '/api/v1/knowledge/search': [post('query'), passages],
      '/api/v1/documents/list': [list, documents],
    });
    const SET = {
      BACKEND_SEARCH_PATH: '/api/v1/knowledge/search',
      BACKEND_DOCUMENTS_PATH: '/api/v1/documents/list',
    };

    it('suggests the likely ones with the line to paste, and calls none', async () => {
      const { said, called } = await examine({ routes: routesGiving() });
      assert.match(said('search'), / set BACKEND_SEARCH_PATH=\/api\/v1\/knowledge\/search$/);
      assert.match(said('documents'), / set BACKEND_DOCUMENTS_PATH=\/api\/v1\/documents\/list$/);
      assert.deepEqual(called, []);
    });

    it('calls those that are set, once, and shows what it read', async () => {
      const documents = { total: 40, items: [{ doc_name: '甲', status: '已废止', issuer: '部' }] };
      const routes = routesGiving(
        [
          { doc_title: '甲', content: '条文', page: 2 },
          { content: '首页', page: 0 },
        ],
        documents,
      );
      const { named, said, called } = await examine({ routes }, SET);
      assert.deepEqual([called, named('warn')], [Object.values(SET), ['search', 'documents']]);
      assert.match(said('search'), /gave 2 passages.*甲, page 2, starts "条文".*BACKEND_FIRST_PAGE=0/);
      assert.match(said('documents'), /甲 \(status: 已废止.*issuer.*there are 40.*page_size/);
    });

    it('fails one that gives no list, or no text', async () => {
      const { named, said } = await examine({ routes: routesGiving([{ body: '条文' }], { ok: true }) }, SET);
      assert.deepEqual(named('fail'), ['search', 'documents']);
      assert.match(said('search'), /fields: body.*BACKEND_TEXT_KEY/);
      assert.match(said('documents'), /sent: \{"ok":true\}.*Set BACKEND_DOCUMENTS_PATH/);
    });
  });
});
