import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { searchWith, STDIO_CLIENTS, useExtension } from '../client/extension.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD, replyTo, startBackend } from '../support/backend.ts';
import { startServe } from '../support/cli.ts';
import { SECRET } from '../support/tokens.ts';
import { textOf, until } from '../support/wire.ts';
import { freePort } from './programs.ts';

const USERS = 20;
const ANSWER_MS = 15_000;

describe('restarts of a single sidecar', function () {
  this.timeout(300_000);
  const later = useCleanup();
  const extension = useExtension();

  it(`fail no call of ${USERS} users on the bridge, whose answers take ${ANSWER_MS / 1000} s`, async () => {
    const backend = await startBackend();
    later(backend.stop);
    backend.answer = (body) => sleep(ANSWER_MS, replyTo(body));
    const settings = {
      BACKEND_URL: backend.url,
      JWT_SECRET: SECRET,
      MCP_PORT: String(await freePort()),
      // Fewer than the users, so that each stop finds some questions sent and others queued.
      BACKEND_CONCURRENCY: '8',
    };
    let sidecar = await startServe(settings);
    later(() => void sidecar.child.kill('SIGKILL'));

    const kinds = Object.values(STDIO_CLIENTS);
    const clients = [];
    for (let n = 0; n < USERS; n++) {
      const account = { url: sidecar.url, username: `user${n}`, password: PASSWORD };
      const client = await kinds[n % kinds.length](await extension.launch(account, emptyHome(later)), later);
      // So that the client holds each result to the output schema.
      await client.listTools();
      clients.push(client);
    }

    // Each call has its SDK's own limit of 60 s.
    let pendings = 0;
    async function answerTo(client, question) {
      for (; ; pendings++) {
        const result = await searchWith(client, question);
        if (result.isError) return textOf(result);
        if (result.structuredContent.status !== 'pending') return result.structuredContent.answer;
      }
    }
    const answers = Promise.all(clients.map((client, n) => answerTo(client, `问题 ${n}`).catch(String)));

    for (const asked of [8, 16]) {
      await until(() => backend.asked.length === asked, 30_000);
      sidecar.child.kill('SIGTERM');
      assert.equal((await sidecar.exited).code, 0);
      // As long as an upgrade might take. The last users then wait longer than one call may.
      await sleep(5000);
      sidecar = await startServe(settings);
    }

    assert.deepEqual(
      await answers,
      clients.map((_, n) => `问题 ${n} [1]`),
    );
    assert.ok(pendings > 0, 'some calls returned pending');
    assert.equal(backend.asked.length, USERS, 'no question was answered twice');
  });
});
