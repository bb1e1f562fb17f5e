import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import jwt from 'jsonwebtoken';
import { ownerKeyOf } from '../../../lib/server/records/record-id.ts';
import { useFolder } from '../../support/cli.ts';
import { filesIn } from '../../support/files.ts';
import { useStacks } from '../../support/stack.ts';
import { SECRET, tokenFor } from '../../support/tokens.ts';
import { until } from '../../support/wire.ts';
import { DAY_MS, get, plant, sourceOf } from './planted.ts';

const AUDITOR = tokenFor('user-9', { role: 'Auditor' });

describe('the list of records', () => {
  const startStack = useStacks();
  const folder = useFolder();
  const put = (fields?) => plant(folder.path, fields);
  const derived = () => filesIn(folder.path, '.idx').map(folder.file);

  /** Resolves once the first sweep has ended. */
  async function start(settings = {}) {
    const stack = await startStack({
      RECORDS_DIR: folder.path,
      RECORDS_AUDITOR_ROLES: 'auditor',
      RECORDS_READER_ROLES: 'reader',
      ALLOWED_ROLES: 'legal',
      LOG_LEVEL: 'debug',
      ...settings,
    });
    await until(() => stack.lines.some(({ msg }) => msg === 'the records are indexed'));
    const list = async (query = '', token?) => (await get(stack.url, `/records.json?${query}`, token)).json;
    const ids = async (query?, token?) => (await list(query, token)).records.map(({ id }) => id);
    return { ...stack, list, ids };
  }

  it("gives each row's kind, user and counts, and never takes the older check's linked for today's", async () => {
    const counts = { linked: 1, reworded: 2, differs: 0 };
    const draft = put({ kind: 'draft', question: '备忘', username: 'wang', counts });
    const older = put({ ageMs: 1000 });
    const { list, ids } = await start();
    const [first, second] = (await list()).records;
    const { id, time } = draft;
    assert.deepEqual(first, {
      id,
      time,
      question: '备忘',
      kind: 'draft',
      user: 'user-1',
      username: 'wang',
      verdicts: counts,
    });
    assert.deepEqual([second.kind, second.older_check, second.verdicts.linked], ['answer', true, undefined]);
    for (const [query, found] of [
      ['verdict=linked', [draft.id]],
      ['verdict=closest', [older.id]],
      ['kind=answer&q=&verdict=', [older.id]],
      ['kind=draft&verdict=differs', []],
    ])
      assert.deepEqual(await ids(query), found);
    for (const query of ['verdict=wrong', 'kind=memo', 'before=yesterday', `q=${'a'.repeat(2001)}`])
      assert.match((await list(query)).error_description, new RegExp(`^${query.split('=')[0]} must be`));
  });

  it("finds words in the question and in the sources' titles and ids, in any case, width or spacing", async () => {
    const source = sourceOf('正文', { doc_title: 'GB 7258—2017《运行安全》', doc_id: 'Doc-ABC' });
    const { id } = put({ question: '近光灯 的高度，按5.2条是 10% 吗？', sources: [source] });
    put({ question: '第52条', sources: [] });
    const { ids } = await start();
    for (const q of [
      'gb7258',
      'GB/T 7258',
      '2017',
      'ＧＢ　７２５８-2017',
      '近光灯的高度',
      '高度 运行安全',
      'doc-abc',
      '5.2',
      '%',
    ])
      assert.deepEqual(await ids(`q=${encodeURIComponent(q)}`), [id], q);
    for (const q of ['正文', '高度 制动', '.*', '2017运行安全doc', 'GB 258', 'GB 725'])
      assert.deepEqual(await ids(`q=${encodeURIComponent(q)}`), [], q);
  });

  it('pages through a search of many owners, newest first', async () => {
    const { list } = await start();
    const all = Array.from({ length: 250 }, (_, i) =>
      put({ user: `user-${i % 3}`, ageMs: (i * DAY_MS) / 4, question: i % 5 ? '别的' : '召回' }),
    );
    const pages: string[][] = [];
    for (let before = ''; before !== undefined;) {
      const page = await list(`user=*&q=召回&before=${before}`, AUDITOR);
      pages.push(page.records.map(({ id }) => id));
      before = page.next;
    }
    assert.deepEqual(
      pages.map(({ length }) => length),
      [20, 20, 10],
    );
    assert.deepEqual(
      pages.flat(),
      all.filter((_, i) => i % 5 === 0).map(({ id }) => id),
    );
  });

  it("lets an auditor list and open everyone's, with an audit line, and refuses anyone else", async () => {
    const wang = [
      put({ user: 'u-7', username: 'wang', counts: {} }).id,
      put({ user: 'u-7', ageMs: DAY_MS }).id,
    ];
    const own = put({ ageMs: 1000 }).id;
    const { url, list, ids, audit } = await start();
    assert.deepEqual(await ids('user=*', AUDITOR), [wang[0], own, wang[1]]);
    for (const user of ['Wang', 'u-7']) assert.deepEqual(await ids(`user=${user}`, AUDITOR), wang);
    assert.deepEqual(await list('', AUDITOR), { records: [], auditor: true });
    assert.equal((await get(url, `/records/${own}.json`, AUDITOR)).status, 200);

    assert.deepEqual([await ids('user=user-1'), (await list()).auditor], [[own], undefined]);
    assert.deepEqual(await ids('user=wang', tokenFor('user-1', { username: 'wang' })), [own]);
    for (const token of [tokenFor(), tokenFor('user-8', { role: 'reader' })])
      for (const user of ['*', 'wang'])
        assert.equal((await get(url, `/records.json?user=${user}`, token)).status, 403);

    const lines = audit().filter(({ event }) => event === 'list');
    assert.deepEqual(
      [
        lines.length,
        ...[1, 3].map((i) => [lines[i].caller, lines[i].listed_user, lines[i].outcome, lines[i].record_ids]),
      ],
      [7, ['user-9', 'Wang', 'ok', wang], ['user-1', '*', 'forbidden', undefined]],
    );
  });

  it("withholds an auditor's list while it cannot be audited", async () => {
    mkdirSync(folder.file('logs'));
    const { list } = await start({ AUDIT_LOG: folder.file('logs/audit.jsonl') });
    rmSync(folder.file('logs'), { recursive: true });
    assert.equal((await list('user=*', AUDITOR)).error, 'audit_failed');
  });

  it('shows a file that is deleted, put back, damaged or mended by hand in the next list, on each replica', async () => {
    const [kept, moved] = [
      put({ ageMs: 9 * DAY_MS, question: '召回' }),
      put({ ageMs: 9 * DAY_MS + 1000, question: '召回' }),
    ];
    const bytes = readFileSync(moved.path);
    rmSync(moved.path);
    const replicas = [await start(), await start()];
    for (const [change, found] of [
      [() => writeFileSync(moved.path, bytes), [kept.id, moved.id]],
      [() => writeFileSync(moved.path, '{'), [kept.id]],
      [() => writeFileSync(moved.path, bytes), [kept.id, moved.id]],
      [() => rmSync(dirname(moved.path), { recursive: true }), []],
    ] as any) {
      change();
      assert.deepEqual(await replicas[0].ids('q=召回'), found);
      assert.deepEqual(await replicas[1].ids('q=召回&user=*', AUDITOR), found);
    }
  });

  it('reads no record that the stored index has, and loses nothing when that is damaged or deleted', async () => {
    const { id, path } = put({ question: '召回' });
    const bytes = readFileSync(path);
    const rewrite = (content) => {
      writeFileSync(path, content);
      utimesSync(path, 1, 1);
    };
    rewrite(bytes);
    await start();
    // With the same size and time, only a read could tell.
    rewrite(Buffer.alloc(bytes.length));
    assert.deepEqual(await (await start()).ids('q=召回'), [id]);

    rewrite(bytes);
    const [index] = derived();
    const stored = readFileSync(index, 'utf8');
    for (const spoil of [
      () => writeFileSync(index, stored.slice(0, 99)),
      () => rmSync(dirname(index), { recursive: true }),
    ]) {
      spoil();
      assert.deepEqual(await (await start()).ids('q=召回'), [id]);
      assert.equal(readFileSync(index, 'utf8'), stored);
    }
  });

  it('keeps no text of a deleted record past the next sweep', async () => {
    const [deleted] = [
      put({ question: '机密甲' }),
      put({ question: '机密乙', ageMs: 90 * DAY_MS }),
      put({ question: '公开' }),
    ];
    const words = () => new Set(derived().flatMap((path) => readFileSync(path, 'utf8').match(/机密.|公开/g)));
    await start();
    assert.equal(words().size, 3);
    rmSync(deleted.path);
    await start({ RECORDS_DAYS: '30' });
    assert.deepEqual(words(), new Set(['公开']));
  });

  it('says that it is incomplete while a folder cannot be read', async () => {
    const { id, ownerKey } = put({ question: '召回' });
    const { list } = await start();
    for (const [name, query, token] of [
      ['f'.repeat(12), 'user=*&q=召回', AUDITOR],
      [`${ownerKey}/2020-01-01`, 'q=召回'],
    ]) {
      writeFileSync(folder.file(name), '');
      const { records, incomplete } = await list(query, token);
      rmSync(folder.file(name));
      assert.deepEqual(
        [records[0].id, incomplete, (await list(query, token)).incomplete],
        [id, true, undefined],
      );
    }
  });

  it('says that it is incomplete, and never "none", when reading what the index lacks takes too long', async () => {
    const { list, ids } = await start();
    const oldest = put({ question: '召回', ageMs: DAY_MS });
    for (let i = 0; i < 9; i++) put();
    let now = performance.now();
    performance.now = () => (now += 1000);
    const hurried = await list('q=召回').finally(() => delete performance.now);
    assert.deepEqual([hurried, await ids('q=召回')], [{ records: [], incomplete: true }, [oldest.id]]);
  });

  it('gives a record that was filed under a name to the namesake in whose folder it is copied', async () => {
    const [first, second] = ['9007199254740993', '9007199254740995'];
    const tokenOf = (user) =>
      jwt.sign(`{"user_id":${user},"username":"wang","role":"legal","exp":9999999999}`, SECRET);
    const [named, stranger] = [put({ user: 'wang' }), put({ user: 'li' })];
    const { url, ids } = await start();
    const sees = async (user) => [
      await ids('', tokenOf(user)),
      (await get(url, `/records/${named.id}.json`, tokenOf(user))).status,
    ];
    assert.deepEqual(await sees(first), [[], 404]);

    for (const { path, ownerKey } of [named, stranger])
      cpSync(path, path.replace(ownerKey, ownerKeyOf({ user: first })));
    assert.deepEqual(
      [await sees(first), await sees(second)],
      [
        [[named.id], 200],
        [[], 404],
      ],
    );
    assert.deepEqual((await ids('user=*', AUDITOR)).sort(), [named.id, stranger.id].sort());
  });

  it('opens a record whose id has the end of a sentence stuck to it', async () => {
    const { id } = put();
    const { url } = await start();
    for (const end of ['.', '。', ')', '）。', '，请查看'])
      assert.equal((await get(url, `/records/${id}${end}.json`)).json.id, id, end);
    assert.equal((await get(url, `/records/${id}0.json`)).status, 404);
  });
});
