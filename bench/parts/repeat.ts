import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { FULL_SIDECARS } from '../contenders.ts';
import { launch } from '../launch.ts';
import { Load } from '../load.ts';
import { questionOf, TOP_K } from '../questions.ts';
import { figure, table } from '../report/table.ts';
import { tokensFor } from '../tokens.ts';
import type { Part } from './part.ts';

// An answer that takes this long is kept.
const SLOW_MS = 5100;

/** No rate limit applies to collecting a kept answer again, so that must be cheap. */
export const repeat: Part = async ({ backend, sized }) => {
  const calls = sized(500);
  const sidecar = FULL_SIDECARS[0]!;
  const server = await launch(sidecar, backend.url);
  const load = new Load(server, backend, tokensFor(calls));
  const question = questionOf(load.asked);
  const first = await load.ask({ work: () => sleep(SLOW_MS) });

  async function askAgain(): Promise<void> {
    const args = { query: question.query, top_k: TOP_K };
    const { result } = await load.call({ token: first.token, name: 'search_regulations', args });
    assert.deepEqual(result, first.result, 'A repeat gave another result.');
  }

  async function cpuPerCall(call: () => Promise<unknown>): Promise<number> {
    const before = await server.usage();
    for (let made = 0; made < calls; made++) await call();
    return ((await server.usage()).cpuMs - before.cpuMs) / calls;
  }

  const both = async () => [await cpuPerCall(() => load.ask()), await cpuPerCall(askAgain)] as const;
  // The first pass only warms up.
  const [fresh, again] = await both().then(both);
  await server.stop();
  const rowOf = (name: string, ms: number) => [name, `${figure(ms, 2)} ms`, figure(ms / fresh, 2)];
  return {
    markdown: table(
      [`${calls} calls, one at a time`, 'CPU per call', 'Over a new question'],
      [rowOf('A new question', fresh), rowOf('A repeat of a kept answer', again)],
    ),
    targets: [],
  };
};
