import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import jwt from 'jsonwebtoken';
import { recordIdFor } from '../../../lib/server/records/record-id.ts';
import { useFolder } from '../../support/cli.ts';
import { filesIn } from '../../support/files.ts';
import { useStacks } from '../../support/stack.ts';
import { now, SECRET, tokenFor } from '../../support/tokens.ts';
import { search, send, textOf, until } from '../../support/wire.ts';
import { CHINESE } from '../../view/samples.ts';
import { plant } from './planted.ts';

const sha256Of = (text) => createHash('sha256').update(text).digest('hex');
const get = (url, path, options = {}) => send(new URL(path, url), { method: 'GET', ...options });
const codesOf = (result) => result.structuredContent.notices.map(({ code }) => code);
const recordOf = async (url, question = '备案期限？', options = {}) =>
  (await search(url, question, options)).structuredContent.record_id;

describe('records', () => {
  const folder = useFolder();
  const startStack = useStacks();
  const start = (settings = {}) => startStack({ RECORDS_DIR: folder.path, ...settings });
  const stored = () => filesIn(folder.path, '.json');
  const pathOf = (id) => folder.file(stored().find((name) => name.includes(id)));

  it('keeps the whole answer and passages before the result goes out, and links it in both halves', async () => {
    const { url, backend, audit } = await start({ RESULT_MAX_CHARS: '200' });
    const [answer, text] = [
      `应在十日内备案[1]。${'请留意通知。'.repeat(60)}`,
      `应当在五日内备案。${'其余从略。'.repeat(90)}`,
    ];
    backend.answer = () => ({ answer, sources: [{ doc_title: '规定', text }] });
    const result = await search(url, '期限？', { token: tokenFor('user-1', { username: 'wang' }) });
    const { record_id, record_url } = result.structuredContent;
    assert.equal(record_url, new URL(`/records/${record_id}`, url).href);
    assert.ok(textOf(result).includes(record_url));

    const bytes = readFileSync(pathOf(record_id), 'utf8');
    const record = JSON.parse(bytes);
    const line = audit().at(-1);
    assert.deepEqual([line.record_id, line.record_sha256], [record_id, sha256Of(bytes)]);
    assert.deepEqual(
      [record.v, record.question, record.answer, record.answer_sha256, record.request_id, record.asked_by],
      [
        2,
        '期限？',
        answer,
        sha256Of(answer),
        line.request_id,
        { user: 'user-1', username: 'wang', role: 'legal' },
      ],
    );
    assert.deepEqual([record.sources[0].text, record.sources[0].sha256], [text, sha256Of(text)]);
    assert.equal(record.statements[0].verdict, 'differs');
    assert.ok(!bytes.includes(backend.asked[0].headers.authorization.slice(7)));

    const opened = await get(url, `/records/${record_id}.json`);
    assert.deepEqual([opened.raw, opened.headers['x-record-sha256']], [bytes, sha256Of(bytes)]);
  });

  it('links to the public address', async () => {
    const { url } = await start({ PUBLIC_URL: 'https://tools.example.com/rules' });
    const { record_id, record_url } = (await search(url, '备案期限')).structuredContent;
    assert.equal(record_url, `https://tools.example.com/rules/records/${record_id}`);
  });

  it('writes one record for an answer that is joined and collected again, and another for a new answer', async () => {
    const { url, backend, audit } = await start({ ANSWER_WAIT_MS: '300' });
    const release = backend.hold();
    assert.equal(await recordOf(url), undefined);
    const joined = [recordOf(url), recordOf(url)];
    release();
    const ids = [...(await Promise.all(joined)), await recordOf(url)];
    assert.deepEqual([new Set(ids).size, stored().length, backend.asked.length], [1, 1, 1]);
    assert.deepEqual(
      new Set(
        audit()
          .slice(1)
          .map((line) => line.record_sha256),
      ),
      new Set([sha256Of(readFileSync(pathOf(ids[0])))]),
    );

    assert.notEqual(await recordOf(url, 'quick'), await recordOf(url, 'quick'));
  });

  it('opens for its owner in any role and for a reader, and is unknown to anyone else', async () => {
    const { url, audit } = await start({ RECORDS_READER_ROLES: 'Auditor', ALLOWED_ROLES: 'legal,admin' });
    const id = await recordOf(url);
    const reply = async (target, token, type = 'json') => {
      const { status, json } = await get(url, `/records/${target}.${type}`, { token });
      return `${status} ${json?.error_description?.replace(/request \w+/, '') ?? ''}`.trim();
    };
    assert.equal(await reply(id, tokenFor('user-1', { role: 'admin' })), '200');
    assert.equal(await reply(id, tokenFor('user-2', { role: 'auditor' })), '200');
    const unknown = await reply(`${id.slice(0, 24)}${'0'.repeat(24)}`, tokenFor());
    assert.match(unknown, /^404 /);
    assert.equal(await reply(id, tokenFor('user-2')), unknown);
    assert.equal(await reply(id, tokenFor('user-2'), 'html'), unknown);
    assert.equal(await reply(id, tokenFor('user-1', { iss: 'other' })), unknown);
    assert.equal(await reply('..%2F..%2Fsecret', tokenFor()), unknown);
    assert.match(await reply(id, tokenFor('user-1', { role: 'readonly' })), /^403 /);
    assert.match(await reply(id, 'no-token'), /^401 /);

    const openings = audit().filter(({ event }) => event === 'record');
    assert.equal(openings.length, 8);
    assert.deepEqual(
      [1, 3].map((i) => [openings[i].caller, openings[i].outcome, openings[i].record_id]),
      [
        ['user-2', 'ok', id],
        ['user-2', 'record_not_found', id],
      ],
    );
  });

  it('is withheld while its opening cannot be audited', async () => {
    mkdirSync(folder.file('logs'));
    const { url } = await start({ AUDIT_LOG: folder.file('logs/audit.jsonl') });
    const id = await recordOf(url);
    rmSync(folder.file('logs'), { recursive: true });
    assert.equal((await get(url, `/records/${id}.json`)).json.error, 'audit_failed');
  });

  it('is not written for a caller who is no named user', async () => {
    const nameless = { token: jwt.sign({ exp: now() + 60 }, SECRET) };
    for (const { url } of [await start(), await start({ AUTH_ENABLED: 'false' })]) {
      const result = await search(url, '备案期限', nameless);
      assert.deepEqual([codesOf(result), result.structuredContent.record_id], [['not_recorded'], undefined]);
      assert.match(textOf(result), /not_recorded.*named user/);
      assert.deepEqual((await get(url, '/records.json', nameless)).json, { records: [] });
    }
    assert.deepEqual(stored(), []);
  });

  it('has no link, notice or route while RECORDS_DIR is unset', async () => {
    const { url } = await startStack();
    const result = await search(url, '备案期限');
    assert.deepEqual([codesOf(result), result.structuredContent.record_url], [[], undefined]);
    assert.equal((await get(url, '/records.json')).status, 404);
  });

  it("lists the caller's own records, newest first, in pages, and a damaged one harms no other", async () => {
    const { url } = await start();
    const ids = Array.from(
      { length: 23 },
      (_, i) => plant(folder.path, { question: `问题${22 - i}`, ageMs: i * 60_000 }).id,
    );
    plant(folder.path, { user: 'user-2' });
    writeFileSync(pathOf(ids[1]), readFileSync(pathOf(ids[1])).subarray(0, 99));
    writeFileSync(pathOf(ids[2]), readFileSync(pathOf(ids[2]), 'utf8').replaceAll('十年', '九年'));

    const first = (await get(url, '/records.json')).json;
    const second = (await get(url, `/records.json?before=${first.next}`)).json;
    assert.deepEqual([first.records.length, second.next], [20, undefined]);
    assert.deepEqual(
      [...first.records, ...second.records].map(({ id }) => id),
      ids,
    );
    assert.deepEqual(
      first.records.slice(0, 4).map(({ question }) => question),
      ['问题22', undefined, undefined, '问题19'],
    );
    assert.equal((await get(url, `/records/${ids[1]}.json`)).json.error, 'record_damaged');
  });

  it('deletes what is older than RECORDS_DAYS and what a crash left, and nothing else', async () => {
    const planted = (name, ageMs = 0) => {
      mkdirSync(dirname(folder.file(name)), { recursive: true });
      writeFileSync(folder.file(name), '{}');
      utimesSync(folder.file(name), new Date(), new Date(Date.now() - ageMs));
      return folder.file(name);
    };
    const record = (hours) => {
      const { ownerKey, time, text } = recordIdFor({ user: 'user-1' }, 'a', Date.now() - hours * 3_600_000);
      return planted(join(ownerKey, new Date(time).toISOString().slice(0, 10), `${text}.json`));
    };
    const old = [record(49), record(1000)];
    const kept = [
      record(47),
      planted(`unfinished/${'b'.repeat(36)}.part`),
      join(dirname(old[1]), 'notes.json'),
    ];
    writeFileSync(kept[2], '');
    const abandoned = planted(`unfinished/${'a'.repeat(36)}.part`, 2 * 3_600_000);

    await start();
    await until(() => !existsSync(abandoned));
    assert.ok(old.every(existsSync));
    const { lines } = await start({ RECORDS_DAYS: '2' });
    await until(() => lines.some(({ deleted }) => deleted === 2));
    assert.deepEqual([old.some(existsSync), kept.every(existsSync)], [false, true]);
  });

  it('goes on deleting past a folder that cannot be read', async () => {
    const { ownerKey, text } = recordIdFor({ user: 'user-1' }, 'a', Date.parse('2020-01-01'));
    const old = folder.file(join(ownerKey, '2020-01-01', `${text}.json`));
    const unreadable = ['f'.repeat(12), join(ownerKey, '2020-01-02')];
    mkdirSync(dirname(old), { recursive: true });
    for (const path of [old, ...unreadable.map((name) => folder.file(name))]) writeFileSync(path, '');

    const { lines } = await start({ RECORDS_DAYS: '2' });
    await until(() => lines.some(({ deleted }) => deleted === 1));
    const reported = lines.flatMap((line) => line.folder ?? []).slice(0, 2);
    assert.deepEqual([existsSync(old), reported], [false, unreadable]);
  });

  it('is exported or called damaged, whichever field of its file is lost', async () => {
    const { url, backend } = await start();
    backend.answer = () => CHINESE;
    const id = await recordOf(url);
    const whole = readFileSync(pathOf(id), 'utf8');
    const outcomes = new Set();
    for (const name of new Set(whole.match(/"\w+":/g))) {
      writeFileSync(pathOf(id), whole.replaceAll(name, '"lost":'));
      outcomes.add((await get(url, `/records/${id}.html`)).json?.error ?? 'exported');
    }
    assert.deepEqual(outcomes, new Set(['exported', 'record_damaged']));
  });

  // Never write this fixture again: it stands for the records that users have.
  it('opens, lists and exports a record in format 1', async () => {
    cpSync(new URL('format-1', import.meta.url), folder.path, { recursive: true });
    const { url } = await start();
    const [{ id, question }] = (await get(url, '/records.json')).json.records;
    const bytes = readFileSync(pathOf(id), 'utf8');
    assert.equal((await get(url, `/records/${id}.json`)).raw, bytes);
    const { raw } = await get(url, `/records/${id}.html`);
    for (const part of [question, sha256Of(bytes), '不得少于十年', '<table', '<sup'])
      assert.ok(raw.includes(part), part);
  });
});
