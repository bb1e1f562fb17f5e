// The interleaved run: all servers stay up, and in each round each takes a turn while the others idle.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ASK_PATH, type Backend } from './backend.ts';
import { BARE_PROXY, type Contender } from './contenders.ts';
import { launch, type Running } from './launch.ts';
import { Load } from './load.ts';
import { median, rotated } from './statistics.ts';
import { tokensFor } from './tokens.ts';

// The limiter stays on. Only its ceiling moves out of the way.
const SETTINGS = { RATE_LIMIT_PER_MINUTE: '1000000' };

export interface Plan {
  rounds: number;
  warmUpCalls: number;
  /** Of one turn, for CPU and throughput. */
  calls: number;
  atOnce: number;
  /** Of one turn, for latency. */
  singleCalls: number;
  callers: number;
  starts: number;
}

/** Each list has one value per round, or per start. */
export interface Samples {
  contender: Contender;
  cpuMs: number[];
  callsPerSecond: number[];
  addedMs: number[];
  startMs: number[];
  peakRssBytes: number | null;
}

export async function runRounds(contenders: Contender[], backend: Backend, plan: Plan): Promise<Samples[]> {
  const tokens = tokensFor(plan.callers);
  const direct = new Load({ url: backend.url + ASK_PATH, contender: BARE_PROXY }, backend, tokens);
  const entrants: { server: Running; load: Load; samples: Samples }[] = [];
  for (const contender of contenders) {
    const server = await launch(contender, backend.url, SETTINGS);
    const load = new Load(server, backend, tokens);
    const samples = {
      contender,
      cpuMs: [],
      callsPerSecond: [],
      addedMs: [],
      startMs: [],
      peakRssBytes: null,
    };
    entrants.push({ server, load, samples });
  }

  // In turns too. V8 drops its compiled code in a process that idles for a minute, as the first server would.
  for (let warmed = 0; warmed < plan.warmUpCalls; warmed += plan.calls) {
    // Only Node has a compiler to warm up.
    for (const { server, load } of entrants)
      if (warmed === 0 || server.contender.command[0] === process.execPath)
        await load.run(plan.calls, plan.atOnce);
  }

  for (let round = 0; round < plan.rounds; round++) {
    const directMs = median(await direct.run(plan.singleCalls, 1));
    for (const { server, load, samples } of rotated(entrants, round)) {
      // While it idled, V8 shrank its heap and the system may have reclaimed its pages.
      await load.run(Math.ceil(plan.calls / 3), plan.atOnce);
      const before = await server.usage();
      const startedAt = performance.now();
      await load.run(plan.calls, plan.atOnce);
      samples.callsPerSecond.push((1000 * plan.calls) / (performance.now() - startedAt));
      const after = await server.usage();
      samples.cpuMs.push((after.cpuMs - before.cpuMs) / plan.calls);
      samples.peakRssBytes = after.peakRssBytes;
      samples.addedMs.push(median(await load.run(plan.singleCalls, 1)) - directMs);
    }
  }

  for (const { server, load } of entrants) {
    if (server.contender.ours) await checkAccounts(server, load.asked);
    await server.stop();
  }
  for (let start = 0; start < plan.starts; start++) {
    for (const { samples } of entrants)
      samples.startMs.push(await timeStart(samples.contender, backend, tokens));
  }
  return entrants.map(({ samples }) => samples);
}

/** From spawning the process to its first checked answer. */
async function timeStart(contender: Contender, backend: Backend, tokens: string[]): Promise<number> {
  const startedAt = performance.now();
  const server = await launch(contender, backend.url, SETTINGS);
  await new Load(server, backend, tokens).ask();
  const ms = performance.now() - startedAt;
  await server.stop();
  return ms;
}

/** Shows that the audit file and the metrics were on, and missed no call. */
async function checkAccounts({ auditFile, metricsPort }: Running, calls: number): Promise<void> {
  assert.equal(readFileSync(auditFile, 'utf8').split('\n').length - 1, calls, 'The audit log missed calls.');
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  const counted = /^ai_regulations_calls_total\{.*outcome="answered".*\} (\d+)$/m.exec(metrics)?.[1];
  assert.equal(Number(counted), calls, 'The metrics missed calls.');
}
