import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { renameSync, rmSync } from 'node:fs';
import { startBackend } from '../../support/backend.ts';
import { startServe, useFolder } from '../../support/cli.ts';
import { CLIENTS } from '../../support/clients.ts';
import { filesIn } from '../../support/files.ts';
import { useStacks } from '../../support/stack.ts';
import { SECRET, tokenFor } from '../../support/tokens.ts';
import { callTool, rpc, search, send, textOf } from '../../support/wire.ts';
import { DAY_MS, get, plant, sourceOf } from './planted.ts';

const LAWS = {
  保存: '检验记录的保存期限不得少于六年。',
  备案: '生产者应当在十个工作日内备案。',
  罚款: '未标明生产日期的，处二万元罚款。',
};

const codesOf = (result) => (result.structuredContent.notices ?? []).map(({ code }) => code);

describe('sources and drafts in records', () => {
  const startStack = useStacks();
  const folder = useFolder();
  const start = (settings = {}) => startStack({ RECORDS_DIR: folder.path, ...settings });
  const stored = () => filesIn(folder.path, '.json');

  it('checks and saves a draft on three searches after a kill, with no backend call', async () => {
    const [connect] = Object.values(CLIENTS);
    const backend = await startBackend();
    backend.answer = ({ query }) => ({
      answer: '见[1]。',
      sources: [{ doc_title: `${query}办法`, text: LAWS[query] }],
    });
    const first = await startServe({
      JWT_SECRET: SECRET,
      BACKEND_URL: backend.url,
      RECORDS_DIR: folder.path,
    });
    const found: any[] = [];
    try {
      const client = await connect(first.url);
      for (const query of Object.keys(LAWS))
        found.push(
          (await client.callTool({ name: 'search_regulations', arguments: { query, top_k: 3 } }))
            .structuredContent,
        );
      await client.close();
    } finally {
      first.child.kill('SIGKILL');
      await backend.stop();
    }

    const { url, audit, backend: unused } = await start({ RECORDS_READER_ROLES: 'reader' });
    const searched = await get(url, `/records/${found[2].record_id}.json`);
    assert.ok((await first.exited).stderr.includes(hash('sha256', searched.raw)));

    const client = await connect(url);
    await client.listTools();
    const draft = found
      .map(({ sources: [{ text, uri }] }) => `${text.replace('六年。', '八年。').slice(0, -1)}[${uri}]。`)
      .join('\n');
    const result = await client.callTool({
      name: 'check_draft',
      arguments: { draft, save_as: ' 合规\n备忘 ' },
    });
    await client.close();
    const { record_id, record_url, statements } = result.structuredContent;
    assert.deepEqual(
      statements.map(({ verdict }) => verdict),
      ['differs', 'linked', 'linked'],
    );
    assert.ok(textOf(result).includes(record_url));
    assert.equal(unused.asked.length, 0);

    const line = audit().at(-1);
    const { raw, json: record } = await get(url, `/records/${record_id}.json`);
    assert.deepEqual([line.tool, line.record_sha256], ['check_draft', hash('sha256', raw)]);
    assert.deepEqual(
      [record.kind, record.question, record.answer, record.sources.map(({ text }) => text), record.questions],
      [
        'draft',
        '合规 备忘',
        draft,
        Object.values(LAWS),
        Object.keys(LAWS).map((question, i) => ({ question, top_k: 3, sources: [i + 1] })),
      ],
    );
    assert.ok(found.every((one) => !raw.includes(one.record_id)));
    for (const [token, status] of [
      [tokenFor('user-2', { role: 'reader' }), 200],
      [tokenFor('user-2'), 404],
    ])
      assert.equal((await get(url, `/records/${record_id}.json`, token)).status, status);
  });

  it('saves a draft only when asked, and once for the same title, text, passages and findings', async () => {
    const source = sourceOf(LAWS.备案);
    plant(folder.path, { sources: [source], ageMs: 2000 });
    const [one, other] = [await start(), await start()];
    const save = async ({ url }, args = {}) =>
      (await callTool(url, 'check_draft', { draft: LAWS.备案, uris: [source.uri], save_as: '备忘', ...args }))
        .structuredContent.record_id;
    for (const save_as of [undefined, null, '', false]) assert.equal(await save(one, { save_as }), undefined);
    assert.equal(stored().length, 1);

    const same = [...(await Promise.all([save(one), save(one)])), await save(other)];
    assert.deepEqual([new Set(same).size, stored().length], [1, 2]);
    const others = [await save(one, { save_as: '备忘二' }), await save(one, { draft: '应当备案。' })];
    plant(folder.path, { sources: [{ ...source, status: '已废止' }] });
    assert.equal(new Set([same[0], ...others, await save(one)]).size, 4);
  });

  it('reads a URI for its owner in any role, for nobody else, and only while a record holds it', async () => {
    const source = sourceOf(LAWS.备案);
    const { path } = plant(folder.path, { sources: [source], ageMs: 5 * DAY_MS });
    const { url } = await start({ RECORDS_AUDITOR_ROLES: 'auditor' });
    const read = async (token?) =>
      (await send(url, { body: rpc('resources/read', { uri: source.uri }), token })).json.result?.contents[0]
        .text;
    assert.equal(await read(tokenFor('user-1', { role: 'admin' })), source.text);
    for (const token of [
      tokenFor('user-2'),
      tokenFor('user-2', { role: 'auditor' }),
      tokenFor('user-1', { iss: 'other' }),
    ])
      assert.equal(await read(token), undefined);
    renameSync(path, folder.file('away'));
    assert.equal(await read(), undefined);
    renameSync(folder.file('away'), path);
    assert.equal(await read(), source.text);
  });

  it('takes the status from the latest retrieval, be it on another replica or in no record', async () => {
    const [one, other] = [await start({ RESULT_MAX_CHARS: '100' }), await start()];
    async function retrieve({ url, backend }, status) {
      const sources = [status].flat().map((each) => ({ text: LAWS.备案, status: each }));
      backend.answer = () => ({ answer: '长'.repeat(200), sources });
      return (await search(url, String(status))).structuredContent;
    }
    const { sources, answer_uri } = await retrieve(one, '现行');
    const read = async ({ url }, uri = sources[0].uri) =>
      (await callTool(url, 'read_source', { uri })).structuredContent;
    assert.equal((await read(other, answer_uri)).text, '长'.repeat(200));
    await retrieve(other, ['现行', '已废止']);
    assert.equal((await read(one)).status, '已废止');
    const { record_id } = await retrieve(one, '有效');
    rmSync(folder.file(stored().find((name) => name.includes(record_id))));
    assert.equal((await read(one)).status, '有效');
  });

  it('says when a source is over 30 days old, and a draft does not make it younger', async () => {
    const [old, recent] = [sourceOf(LAWS.保存), sourceOf(LAWS.备案)];
    const retrieval = plant(folder.path, { sources: [old], ageMs: 31 * DAY_MS, question: '多久？' });
    plant(folder.path, { sources: [recent], ageMs: 29 * DAY_MS });
    plant(folder.path, { sources: [recent], ageMs: 99 * DAY_MS });
    const { url } = await start();
    async function saved(save_as) {
      const args = { draft: LAWS.保存, uris: [recent.uri, old.uri], save_as };
      const { record_id, notices } = (await callTool(url, 'check_draft', args)).structuredContent;
      const record = (await get(url, `/records/${record_id}.json`)).json;
      assert.deepEqual(record.notices, notices);
      assert.ok(notices[0].message.includes(retrieval.time.slice(0, 10)));
      return [notices.map(({ code, source, date }) => [code, source, date]), record.questions[1].question];
    }
    const expected = [[['old_source', 2, retrieval.time]], '多久？'];
    assert.deepEqual(await saved('初稿'), expected);
    assert.deepEqual(codesOf(await callTool(url, 'read_source', { uri: old.uri })), ['old_source']);
    rmSync(retrieval.path);
    assert.deepEqual(await saved('二稿'), expected);
  });
});
