import assert from 'node:assert/strict';
import { searchWith, STDIO_CLIENTS, useExtension } from '../client/extension.ts';
import { emptyHome, useCleanup } from '../client/scripted-sidecar.ts';
import { PASSWORD, startBackend } from '../support/backend.ts';
import { startServe } from '../support/cli.ts';
import { SECRET } from '../support/tokens.ts';
import { textOf, until } from '../support/wire.ts';
import { freePort } from './programs.ts';

const USERS = 4;

describe('a restart of a single sidecar', () => {
  const later = useCleanup();
  const extension = useExtension();

  it('fails no call of the users on the bridge, whether their questions were sent or queued', async () => {
    const backend = await startBackend();
    later(backend.stop);
    const release = backend.hold();
    const settings = {
      BACKEND_URL: backend.url,
      JWT_SECRET: SECRET,
      MCP_PORT: String(await freePort()),
      // Fewer than the users, so that the stop finds some questions sent and others queued.
      BACKEND_CONCURRENCY: '2',
      ANSWER_WAIT_MS: '300',
    };
    let sidecar = await startServe(settings);
    later(() => void sidecar.child.kill('SIGKILL'));

    const kinds = Object.values(STDIO_CLIENTS);
    const clients = await Promise.all(
      Array.from({ length: USERS }, async (_, n) => {
        const account = { url: sidecar.url, username: `user${n}`, password: PASSWORD };
        const client = await kinds[n % kinds.length](
          await extension.launch(account, emptyHome(later)),
          later,
        );
        // So that the client holds each result to the output schema.
        await client.listTools();
        return client;
      }),
    );

    let pendings = 0;
    async function answerTo(client, question) {
      for (; ; pendings++) {
        const result = await searchWith(client, question);
        if (result.isError) return textOf(result);
        if (result.structuredContent.status !== 'pending') return result.structuredContent.answer;
      }
    }
    const answers = Promise.all(clients.map((client, n) => answerTo(client, `问题 ${n}`).catch(String)));

    await until(() => backend.asked.length === 2 && pendings >= USERS, 30_000);
    sidecar.child.kill('SIGTERM');
    release();
    assert.equal((await sidecar.exited).code, 0);
    sidecar = await startServe(settings);

    assert.deepEqual(
      await answers,
      clients.map((_, n) => `问题 ${n} [1]`),
    );
    assert.equal(backend.asked.length, USERS, 'no question was answered twice');
  });
});
