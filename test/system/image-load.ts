// The heaviest loads that the default limits admit, and the memory that a sidecar needs for them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { replyTo } from '../support/backend.ts';
import { tokenFor } from '../support/tokens.ts';
import { searchBody, send, stateless, until } from '../support/wire.ts';

const SLOTS = 8;
const QUEUE = 200;
const CHINESE = '生产者应当在十个工作日内向主管部门备案，并保存相关记录。';
// One character past Latin-1 makes V8 keep two bytes for each, so this is the costliest text for its size.
const ENGLISH = 'The maker shall file a plan within 10 working days – and keep its records. ';

/** One field of a process's /proc/PID/status. */
export const mibIn = (status, field) =>
  Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) / 1024);

/** Resolves to the highest RSS so far, in MiB, after each load. `main` runs with metrics and ANSWER_WAIT_MS=0. */
export async function measurePeaks({ backend, main, url }) {
  const [, metricsPort] = await main.said(/"metrics_port":(\d+)/);
  const shows = (line) =>
    until(async () => {
      await sleep(200);
      const metrics = await send(`http://127.0.0.1:${metricsPort}/metrics`, { method: 'GET' });
      return metrics.raw.includes(`ai_regulations_${line}\n`);
    }, 120_000);

  /** Has every caller wait at once, with the costliest kind of call, for a reply of 20 such passages. */
  async function round(query, { passage = CHINESE.repeat(36), callers = SLOTS + QUEUE, callsEach = 1 } = {}) {
    backend.answer = (body) => {
      const { answer, sources } = replyTo(body);
      return { answer, sources: sources.map((source, i) => ({ ...source, text: answer + i + passage })) };
    };
    const release = backend.hold();
    const call = stateless(searchBody({ query, top_k: 20 }, { progressToken: 1 }));
    const tokens = Array.from({ length: callers }, (_, i) => tokenFor(`user ${i}`));
    const replies: Promise<any>[] = [];
    for (let joins = 0; joins < callsEach; joins++) {
      replies.push(...tokens.map((token) => send(url, { token, ...call }).catch((error) => error)));
      await shows(joins ? `joins_total{to="running"} ${joins * callers}` : `queue_depth ${callers - SLOTS}`);
    }
    // So that the answers count as slow, and are kept.
    await sleep(5100);
    release();
    for (const reply of await Promise.all(replies))
      assert.equal(reply.json?.result?.structuredContent?.status, 'answered', reply.raw ?? main.stderr);
    return mibIn(readFileSync(`/proc/${main.child.pid}/status`, 'utf8'), 'VmHWM');
  }

  const nearly8MiB = (text) => ({ passage: text.repeat(415_000 / Buffer.byteLength(text)), callers: SLOTS });
  // Each round adds over 8 MiB to each store, and the larger holds 24.
  for (const query of ['甲', '乙', '丙']) await round(query);
  return {
    fullQueue: await round('丁'),
    eightCallsEach: await round('戊', { callsEach: 8 }),
    largeChinese: await round('己', nearly8MiB(CHINESE)),
    largeEnglish: await round('庚', nearly8MiB(ENGLISH)),
  };
}
