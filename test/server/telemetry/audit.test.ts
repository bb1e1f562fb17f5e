import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { useFolder } from '../../support/cli.ts';
import { useStacks } from '../../support/stack.ts';
import { tokenFor } from '../../support/tokens.ts';
import { rpc, search, searchBody, send, textOf, until } from '../../support/wire.ts';

describe('the audit log', () => {
  const start = useStacks();
  const folder = useFolder();
  const linesOf = (name) =>
    readFileSync(folder.file(name), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));

  it('writes format 1: who asked what, how it ended and which sources went out', async () => {
    const { url } = await start({ AUDIT_LOG: folder.file('audit'), LOG_LEVEL: 'silent' });
    const { headers, json } = await send(url, {
      body: searchBody({ query: '问', top_k: 1 }),
      token: tokenFor('王', { iss: 'rag', username: 'wang' }),
    });
    const [{ time, duration_ms, ...line }, ...more] = linesOf('audit');
    const { uri, sha256 } = json.result.structuredContent.sources[0];
    assert.deepEqual(line, {
      v: 1,
      event: 'call',
      request_id: headers['x-request-id'],
      caller: '王',
      username: 'wang',
      issuer: 'rag',
      role: 'legal',
      address: '127.0.0.1',
      method: 'tools/call',
      tool: 'search_regulations',
      outcome: 'answered',
      question_sha256: createHash('sha256').update('问').digest('hex'),
      sources: [{ doc_id: 'doc-1', uri, sha256 }],
      warnings: [],
      verdicts: { linked: 0, reworded: 0, differs: 0, not_found: 0, not_checked: 1 },
    });
    assert.deepEqual([new Date(time).toISOString(), typeof duration_ms, more], [time, 'number', []]);
  });

  it('keeps the question as text on request, on one line', async () => {
    const { url } = await start({ AUDIT_LOG: folder.file('audit'), AUDIT_QUESTION_TEXT: 'true' });
    const question = 'a\n{"v":1}\u2028\x85\x1b[2Jb';
    await search(url, question);
    assert.equal(linesOf('audit')[0].question, question);
    assert.doesNotMatch(readFileSync(folder.file('audit'), 'utf8').trimEnd(), /[\p{Cc}\u2028]/u);
  });

  it("gives a call that joined a respelled question its own words, and the backend the first call's", async () => {
    const { url, backend, audit } = await start({ AUDIT_QUESTION_TEXT: 'true', ANSWER_WAIT_MS: '20' });
    const spellings = ['限值是  多少？', '限值是 多少?', '限值是 多少'];
    const release = backend.hold();
    await search(url, spellings[0]);
    await search(url, spellings[1]);
    await search(url, spellings[2]);
    await until(() => backend.asked.length > 0).then(release);
    assert.deepEqual(
      [audit().map(({ question }) => question), backend.asked.map(({ body }) => body.query)],
      [spellings, [spellings[0]]],
    );
  });

  it('counts 401s past ten a minute in one line', async () => {
    const { url, audit, sidecar } = await start();
    for (let i = 0; i < 25; i++) await send(url, { body: rpc('ping'), token: 'bad' });
    assert.equal(audit().length, 10);
    await sidecar.stop();
    assert.deepEqual(
      audit()
        .slice(10)
        .map(({ event, address, count }) => [event, address, count]),
      [['unauthorized', '127.0.0.1', 15]],
    );
  });

  it('stops the start if it cannot be written', async () => {
    await assert.rejects(start({ AUDIT_LOG: folder.file('no/audit') }), {
      name: 'UsageError',
      message: /AUDIT_LOG cannot be written/,
    });
  });

  it('follows rotation by renaming and by truncating', async () => {
    const { url } = await start({ AUDIT_LOG: folder.file('audit') });
    await search(url, 'q');
    renameSync(folder.file('audit'), folder.file('audit.1'));
    await search(url, 'q');
    assert.deepEqual([linesOf('audit.1').length, linesOf('audit').length], [1, 1]);
    truncateSync(folder.file('audit'));
    await search(url, 'q');
    assert.equal(linesOf('audit').length, 1);
  });

  it('does not append to half a line', async () => {
    writeFileSync(folder.file('audit'), '{"v":1,"ti');
    await search((await start({ AUDIT_LOG: folder.file('audit') })).url, 'q');
    assert.match(readFileSync(folder.file('audit'), 'utf8'), /^\{"v":1,"ti\n\{.*\}\n$/);
  });

  it('is not ready while it cannot be written, and hands its held lines to the log at a stop', async () => {
    mkdirSync(folder.file('logs'));
    const { url, sidecar, audit } = await start({ AUDIT_LOG: folder.file('logs/audit') });
    renameSync(folder.file('logs'), folder.file('away'));
    await search(url, 'q');
    assert.equal((await send(new URL('/readyz', url), { method: 'GET' })).json.status, 'audit_failed');
    await sidecar.stop(0);
    assert.deepEqual(
      audit().map(({ outcome }) => outcome),
      ['audit_failed'],
    );
  });

  it('lets no answer out while it cannot be written, spares the backend, and resumes with no line lost', async () => {
    mkdirSync(folder.file('logs'));
    const { url, backend } = await start({ AUDIT_LOG: folder.file('logs/audit') });
    const release = backend.hold();
    const running = search(url, 'first');
    await until(() => backend.asked.length === 1);
    renameSync(folder.file('logs'), folder.file('away'));
    release();
    for (const result of [await running, await search(url, 'second')]) {
      assert.deepEqual([result.isError, result.structuredContent], [true, undefined]);
      assert.match(textOf(result), /audit log cannot be written/);
    }
    assert.equal(backend.asked.length, 1);

    mkdirSync(folder.file('logs'));
    assert.equal((await search(url, 'third')).structuredContent.status, 'answered');
    assert.deepEqual(
      linesOf('logs/audit').map(({ outcome }) => outcome),
      ['audit_failed', 'audit_failed', 'answered'],
    );
  });
});
