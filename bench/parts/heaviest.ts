import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend } from '../backend.ts';
import { checkRecorded } from '../check-reply.ts';
import { FULL_SIDECARS } from '../contenders.ts';
import { deployed } from '../deployed.ts';
import { gate } from '../gate.ts';
import { FILLER, LARGE_REPLIES } from '../large-replies.ts';
import { launch, type Running } from '../launch.ts';
import { Load } from '../load.ts';
import { type Question, questionOf } from '../questions.ts';
import { hasRedis, startRedis } from '../redis.ts';
import { figure, mebibytes, table } from '../report/table.ts';
import type { Target } from '../report/targets.ts';
import { tokensFor } from '../tokens.ts';
import type { Part } from './part.ts';

// The default limits.
const [SLOTS, QUEUE, CALLS_EACH] = [8, 200, 8];
// More than the 24 MiB of the larger store.
const FILLERS = 13;
// An answer that takes this long is kept.
const SLOW_MS = 5100;

const NO_REDIS = 'This part was skipped: it needs redis-server on the PATH.';

/** The heaviest loads that the default limits admit, one after the other, on one sidecar as deploy/ runs it. */
export const heaviest: Part = async ({ backend, sized }) => {
  const { env, limitMib } = deployed();
  const target: Target = {
    name: 'Peak RSS under the heaviest loads',
    value: undefined,
    unit: ' MiB',
    is: 'under',
    limit: limitMib,
  };
  if (!hasRedis()) return { markdown: NO_REDIS, targets: [target] };

  const redis = await startRedis();
  const settings = { ...env, REDIS_URL: redis.url, ANSWER_WAIT_MS: '0' };
  const server = await launch(FULL_SIDECARS[1]!, backend.url, settings);
  const tokens = tokensFor(SLOTS + QUEUE + FILLERS);
  const rows: string[][] = [];
  async function measure(name: string, questions: Question[], callsEach = 1): Promise<void> {
    const before = await server.usage();
    await askAtOnce(server, backend, questions, callsEach, tokens);
    const after = await server.usage();
    target.value = mebibytes(after.peakRssBytes ?? NaN);
    const cpuMs = (after.cpuMs - before.cpuMs) / questions.length;
    rows.push([name, `${figure(target.value)} MiB`, `${figure(cpuMs)} ms`]);
  }

  try {
    let asked = 0;
    const next = (count: number, make: (number: number) => Question): Question[] =>
      Array.from({ length: sized(count) }, () => make(asked++));

    // From other callers, since a caller's new answers push out their own old ones.
    await askAtOnce(server, backend, next(FILLERS, FILLER.questionOf), 1, tokens.toReversed());
    const places = SLOTS + QUEUE;
    await measure(
      `Every slot and place in the queue taken: ${places} ordinary questions`,
      next(places, questionOf),
    );
    await measure(
      `The same, with ${CALLS_EACH} calls waiting for each`,
      next(places, questionOf),
      CALLS_EACH,
    );
    for (const large of LARGE_REPLIES)
      await measure(`${SLOTS} replies at once, each ${large.name}`, next(SLOTS, large.questionOf));
  } catch (cause) {
    throw new Error(`A load failed after ${rows.length} rows. The sidecar's log ends:\n${server.log()}`, {
      cause,
    });
  } finally {
    await server.stop();
    redis.stop();
  }
  return {
    markdown: table(['Load', 'Peak RSS so far', 'CPU per question'], rows),
    targets: [target],
  };
};

/** Each question has its own caller. The backend answers once every call has a progress stream open. */
async function askAtOnce(
  server: Running,
  backend: Backend,
  questions: Question[],
  callsEach: number,
  tokens: string[],
): Promise<void> {
  const load = new Load(server, backend, tokens);
  const release = gate();
  const streams: Promise<void>[] = [];
  const answered = Promise.all(
    questions.map(async (question, i) => {
      const expected = { question, token: tokens[i]!, work: () => release.opened, runs: 0 };
      backend.expected.set(question.query, expected);
      const args = { query: question.query, top_k: question.reply.sources.length };
      const calls = Array.from({ length: callsEach }, async () => {
        const streaming = gate();
        streams.push(streaming.opened);
        const call = { token: expected.token, name: 'search_regulations', args, onStream: streaming.open };
        checkCutResult(question, (await load.call(call)).result);
      });
      await Promise.all(calls);
      backend.expected.delete(question.query);
      assert.equal(expected.runs, 1, `The backend ran ${expected.runs} times.`);
    }),
  );
  await Promise.race([Promise.all(streams).then(() => sleep(SLOW_MS)), answered]);
  release.open();
  await answered;
}

/** Passages may be cut to RESULT_MAX_CHARS, so their hashes show that they are this question's. */
function checkCutResult({ reply }: Question, result: any): void {
  assert.ok(!result.isError, `The tool failed: ${result.content[0]?.text}`);
  assert.deepEqual(
    result.structuredContent.sources.map(({ sha256 }: any) => sha256),
    reply.sources.map(({ text }) => hash('sha256', text)),
  );
  checkRecorded(result);
}
