import { type Contender, SIDECARS } from '../contenders.ts';
import { gate } from '../gate.ts';
import { launch } from '../launch.ts';
import { Load } from '../load.ts';
import { figure, table } from '../report/table.ts';
import { tokensFor } from '../tokens.ts';
import type { Part, Setup } from './part.ts';

export const waiting: Part = async (setup) => {
  const calls = setup.sized(1000);
  const rows: string[][] = [];
  for (const sidecar of SIDECARS) {
    const value = (await heapPerWaitingCall(sidecar, calls, setup)) / 1000;
    rows.push([sidecar.name, figure(calls), `${figure(value, 1)} KB`]);
  }
  return { markdown: table(['Server', 'Calls waiting', 'Heap per call'], rows), targets: [] };
};

/** The costliest way to wait: each call has a progress stream open, and a request of its own at the backend. */
async function heapPerWaitingCall(sidecar: Contender, calls: number, { backend }: Setup): Promise<number> {
  const server = await launch(sidecar, backend.url, {
    BACKEND_CONCURRENCY: String(calls),
    ANSWER_WAIT_MS: '100000',
  });
  const tokens = tokensFor(calls);
  // A connection's own memory counts too, so the calls that load the code leave only one open.
  await new Load(server, backend, tokens).run(200, 1);
  const before = await server.usageAfterGc();

  const load = new Load(server, backend, tokens);
  const release = gate();
  const answers: Promise<unknown>[] = [];
  const streams: Promise<void>[] = [];
  while (answers.length < calls) {
    const [sent, streaming] = [gate(), gate()];
    const work = (): Promise<void> => {
      sent.open();
      return release.opened;
    };
    const answer = load.ask({ work, onStream: streaming.open });
    answers.push(answer);
    streams.push(streaming.opened);
    // No answer can come yet, so one wins a race only by failing.
    await Promise.race([sent.opened, answer]);
  }
  const answered = Promise.all(answers);
  await Promise.race([Promise.all(streams), answered]);
  const during = await server.usageAfterGc();
  release.open();
  await answered;
  await server.stop();
  return (during.heapBytes - before.heapBytes) / calls;
}
