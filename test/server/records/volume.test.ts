import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import FakeTimers from '@sinonjs/fake-timers';
import { checkRecords } from '../../../lib/doctor/check-records.ts';
import { Volume } from '../../../lib/server/records/volume.ts';
import { useFolder } from '../../support/cli.ts';
import { filesIn } from '../../support/files.ts';
import { useStacks } from '../../support/stack.ts';
import { callTool, search, textOf, until } from '../../support/wire.ts';
import { DAY_MS, get, plant, sourceOf } from './planted.ts';

const real = { ...fs };
const codesOf = (result) => result.structuredContent.notices.map(({ code }) => code);
const failure = (code) => Object.assign(new Error(code), { code });

/** Stands in for the kernel, since mounting a volume needs root. */
function replace(calls) {
  Object.assign(fs, calls);
  syncBuiltinESMExports();
}

describe("the records' volume", () => {
  let clock;
  afterEach(() => {
    clock?.uninstall();
    const { writeFile, link, open, stat } = real;
    replace({ writeFile, link, open, stat });
  });
  const startStack = useStacks();
  const folder = useFolder();
  const root = () => folder.file('records');
  const fake = (...toFake) => (clock = FakeTimers.install({ toFake, shouldClearNativeTimers: true }));

  async function start(settings = {}) {
    const stack = await startStack({ RECORDS_DIR: root(), METRICS_PORT: '0', ...settings });
    const metrics = async () => (await get(`http://127.0.0.1:${stack.sidecar.metricsPort}`, '/metrics')).raw;
    const isWritable = async () => /records_writable 1$/m.test(await metrics());
    const logged = (pattern) => stack.lines.filter(({ msg }) => pattern.test(msg)).length;
    return { ...stack, metrics, isWritable, logged };
  }

  for (const [code, cause] of [
    ['ENOSPC', /is full/],
    ['EROFS', /is read-only/],
  ] as const) {
    it(`starts and answers with ${code}, names the cause, and recovers by itself`, async () => {
      const { id } = plant(root());
      fake('setInterval', 'clearInterval');
      replace({ writeFile: () => Promise.reject(failure(code)) });
      const { url, metrics, isWritable, logged } = await start();
      const result = await search(url, '备案期限');
      assert.deepEqual(
        [result.structuredContent.answer, codesOf(result)],
        ['备案期限 [1]', ['not_recorded']],
      );
      assert.equal((await get(url, '/records.json')).json.records[0].id, id);
      assert.deepEqual([logged(cause), await isWritable()], [1, false]);
      assert.match(await metrics(), /records_total\{outcome="failed"\} 1/);
      const { status, message } = await checkRecords(root());
      assert.ok(status === 'fail' && cause.test(message) && message.includes('serve answers'));

      replace({ writeFile: real.writeFile });
      clock.tick(10_000);
      await until(isWritable);
      assert.ok((await search(url, 'q2')).structuredContent.record_id);
    });
  }

  it('sweeps a full volume at the start, and then saves', async () => {
    const { path } = plant(root(), { ageMs: 9 * DAY_MS });
    replace({
      writeFile: (...args) =>
        existsSync(path) ? Promise.reject(failure('ENOSPC')) : real.writeFile(...args),
    });
    const { url, logged } = await start({ RECORDS_DAYS: '2' });
    await until(() => logged(/can be written again/));
    assert.ok((await search(url, '备案期限')).structuredContent.record_id);
  });

  it('stops the start only if the folder is plainly misconfigured', async () => {
    writeFileSync(folder.file('a-file'), '');
    for (const RECORDS_DIR of [folder.file('a-file'), folder.file('a-file/records')])
      await assert.rejects(start({ RECORDS_DIR }), { name: 'UsageError', message: /not a folder/ });
    for (const [code, message] of [
      ['EACCES', /no permission/],
      ['EPERM', /hard links/],
    ]) {
      replace({ link: () => Promise.reject(failure(code)) });
      await assert.rejects(start(), { name: 'UsageError', message });
    }
  });

  it('writes nothing into a bare mount point, and never says that it holds no records', async () => {
    const source = sourceOf('应当备案。');
    const { id } = plant(root(), { sources: [source] });
    const { url, logged } = await start();
    renameSync(root(), folder.file('unmounted'));
    // As another replica leaves it, if it starts meanwhile.
    mkdirSync(folder.file('records/unfinished'), { recursive: true });
    const result = await search(url, '备案期限');
    assert.deepEqual(
      [codesOf(result), readdirSync(root()), logged(/is gone/)],
      [['not_recorded'], ['unfinished'], 1],
    );
    for (const path of ['/records.json', `/records/${id}.json`])
      assert.equal((await get(url, path)).status, 503);
    assert.match(textOf(await callTool(url, 'read_source', { uri: source.uri })), /cannot be read now/);
    assert.ok(
      !(await callTool(url, 'read_source', { uri: result.structuredContent.sources[0].uri })).isError,
    );

    rmSync(root(), { recursive: true });
    renameSync(folder.file('unmounted'), root());
    assert.ok((await search(url, 'q2')).structuredContent.record_id);
  });

  it('uses a volume that is mounted after the start', async () => {
    const { url } = await start();
    renameSync(root(), folder.file('covered'));
    const { id } = plant(root());
    replace({ stat: async (path) => Object.assign(await real.stat(path), path === root() && { dev: -1 }) });
    assert.equal((await get(url, `/records/${id}.json`)).status, 200);
  });

  it('takes a FIFO for a damaged record, and does not wait for it', async () => {
    const { id, path } = plant(root());
    const { url } = await start();
    rmSync(path);
    execFileSync('mkfifo', [path]);
    for (let i = 0; i < 5; i++)
      assert.deepEqual(Object.keys((await get(url, '/records.json')).json.records[0]), ['id', 'time']);
    assert.equal((await get(url, `/records/${id}.json`)).json.error, 'record_damaged');
  });

  it('audits the hash of a record whose save ends after its 10 s, and syncs its folders', async () => {
    const { url, audit, isWritable } = await start();
    await until(isWritable);
    let finish;
    const synced: string[] = [];
    replace({
      link: (...args) => new Promise((resolve) => (finish = resolve)).then(() => real.link(...args)),
      open: async (path, ...args) => {
        const file = await real.open(path, ...args);
        return Object.assign(file, { sync: async () => synced.push(path) });
      },
    });
    fake('setTimeout', 'clearTimeout');
    const searching = search(url, '备案期限');
    while (!finish) await new Promise(setImmediate);
    clock.tick(10_000);
    assert.deepEqual(codesOf(await searching), ['not_recorded']);

    clock.uninstall();
    finish();
    await until(() => synced.length === 3);
    const path = `${root()}/${filesIn(root(), '.json')[0]}`;
    const { event, record_id, record_sha256 } = audit()[0];
    assert.deepEqual(
      [event, `${synced[0]}/${record_id}.json`, record_sha256, synced[2]],
      ['save', path, hash('sha256', readFileSync(path)), root()],
    );
  });

  it('lets two operations hang at most, then fails the others at once, until one ends', async () => {
    fake('setTimeout', 'clearTimeout');
    const volume = new Volume();
    const begun: any[] = [];
    const hang = () =>
      volume.run(() => new Promise((resolve) => begun.push(resolve))).catch(({ message }) => message);
    const hanging = Promise.all([hang(), hang(), hang(), hang()]);
    await clock.tickAsync(5000);
    assert.deepEqual(new Set(await hanging), new Set(['its volume did not answer within 5 s']));
    assert.equal(await hang(), 'its volume does not answer');

    begun[0]();
    await clock.tickAsync(0);
    assert.deepEqual([await volume.run(async () => 'read'), begun.length], ['read', 2]);
  });
});
