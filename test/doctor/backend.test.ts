import assert from 'node:assert/strict';
import jwt from 'jsonwebtoken';
import { NotConnected } from '../../lib/server/backend/failures.ts';
import { parseSettings } from '../../lib/server/config/settings.ts';
import { createAccount } from '../../lib/demo/account.ts';
import { startDemoBackend } from '../../lib/demo/backend.ts';
import { loadCorpus, SAMPLES } from '../../lib/demo/corpus.ts';
import { unreachable } from '../../lib/doctor/backend/check-reach.ts';
import { examineBackend } from '../../lib/doctor/backend/examine.ts';
import { readOpenApi } from '../../lib/doctor/backend/openapi.ts';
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
    return { ...(await examineUrl(backend.url, values, given)), seen: backend.seen };
  } finally {
    await backend.stop();
  }
}

describe('doctor, against a backend', () => {
  for (const openApi of [true, false]) {
    describe(openApi ? 'with /openapi.json' : 'without /openapi.json', () => {
      it('passes with one sign-in and one question, and names the passage field', async () => {
        const { named, said, seen } = await examine({ openApi });
        assert.deepEqual(
          [named('fail'), named('warn'), named('skip')],
          [[], [], openApi ? [] : ['contract']],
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
        const check = openApi ? 'contract' : 'request';
        (await examine({ openApi, queryField: 'question' })).failsOnly(check, /"query".*"question"/);
        (await examine({ openApi, topKField: 'k' })).failsOnly(check, /"top_k"/);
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
    const { named } = await examineUrl(backend.url, {}, account).finally(() => backend.stop());
    assert.deepEqual([named('fail'), named('warn'), named('skip')], [[], [], []]);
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
    (await examineUrl(backend.url)).failsOnly('backend', /Nothing listens.*port in BACKEND_URL/);
  });

  it('tells DNS from an untrusted certificate', () => {
    const settings = parseSettings({ BACKEND_URL: 'https://rag.example', JWT_SECRET: SECRET });
    assert.match(
      unreachable(settings, new NotConnected('ENOTFOUND')).message,
      /DNS does not know rag\.example/,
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
    assert.deepEqual([named('fail'), named('warn')], [[], ['guard', 'contract']]);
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
    assert.deepEqual(messy.named('warn'), []);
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
    const source = {
      doc_title: '甲',
      text: '条文',
      page: 2,
      lang: 'zh',
      metadata: { title: '甲', issuer: '部' },
    };
    const reply = { answer: '答', sources: [source, source] };
    assert.deepEqual(
      (await examine({ reply }))
        .said('unused')
        .trim()
        .split(/(?<=\.) /)
        .slice(1),
      [
        'Routes: POST /api/v1/auth/register, GET /api/v1/documents/{id}, DELETE /api/v1/documents/{id}.',
        'Request fields: filters.',
        'Source fields, only passed on: lang, issuer.',
      ],
    );
    assert.doesNotMatch((await examine({ reply, openApi: false })).said('unused'), /Routes/);
  });

  it('names the field of a reply that breaks the contract', async () => {
    (await examine({ reply: { result: '答', sources: [] } })).failsOnly('question', /"answer" is missing/);
  });

  it('reads a document whose references go in a circle', () => {
    const schema = { $ref: '#/components/schemas/A' };
    const paths = {
      '/a': { post: { requestBody: { content: { 'application/json': { schema } } } } },
      '/b': 7,
    };
    const api = readOpenApi({ openapi: '3.1.0', paths, components: { schemas: { A: schema } } });
    assert.equal(api?.get('/a')?.request?.fields.size, 0);
  });
});
