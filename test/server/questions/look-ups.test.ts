import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { LookUps } from '../../../lib/server/questions/look-ups.ts';
import { useStacks } from '../../support/stack.ts';
import { callTool, search, until } from '../../support/wire.ts';

describe('look-ups', () => {
  const start = useStacks();

  it('do not wait behind LLM runs', async () => {
    const { url, backend } = await start({
      BACKEND_SEARCH_PATH: '/search',
      BACKEND_CONCURRENCY: '1',
      BACKEND_QUEUE: '0',
    });
    backend.routes['/search'] = () => [{ text: '文' }];
    const release = backend.hold();
    const running = search(url, 'q');
    await until(() => backend.active === 1);
    assert.equal((await search(url, 'another')).isError, true);
    assert.equal(
      (await callTool(url, 'find_passages', { query: 'q' })).structuredContent.sources[0].text,
      '文',
    );
    release();
    await running;
  });

  it('run four at once, take callers in turn, and are not sent for a client that has left', async () => {
    const lookUps = new LookUps(async () => undefined);
    const sent: [string, () => void][] = [];
    const run = (id, signal = new AbortController().signal) =>
      lookUps
        .run(
          { caller: { id }, signal } as any,
          () => new Promise<void>((resolve) => sent.push([id, resolve])),
        )
        .catch(({ outcome }) => outcome);
    const flood = Array.from({ length: 15 }, () => run('a'));
    const left = run('b', AbortSignal.abort());
    void run('c');
    assert.deepEqual([await flood[14], sent.length], ['busy', 4]);
    sent[0][1]();
    await nextTurn();
    assert.deepEqual([await left, sent.map(([id]) => id).join('')], ['hung_up', 'aaaac']);
    lookUps.stop();
    assert.equal(await run('d'), 'stopping');
  });
});
