import { FULL_SIDECARS } from '../contenders.ts';
import { deployed } from '../deployed.ts';
import { launch } from '../launch.ts';
import { Load } from '../load.ts';
import { figure, mebibytes, table } from '../report/table.ts';
import { tokensFor } from '../tokens.ts';
import type { Part } from './part.ts';

// With the default limits, this fills every slot and nearly the whole queue, and nobody is refused.
const AT_ONCE = 200;
const TURN_CALLS = 2000;

/** One sidecar with everything on and its default limits, at full load, while its callers change era every few thousand calls. */
export const endurance: Part = async ({ backend, sized }) => {
  const [half, callers, turn] = [sized(4000), sized(2000), sized(TURN_CALLS)];
  const tokens = tokensFor(callers);
  const { env, limitMib } = deployed();
  const server = await launch(FULL_SIDECARS[0]!, backend.url, env);
  const loads = FULL_SIDECARS.map((contender) => new Load({ url: server.url, contender }, backend, tokens));

  let asked = 0;
  async function heapAfter(calls: number): Promise<number> {
    for (let turns = 0; asked < calls; turns++) {
      const load = loads[turns % loads.length]!;
      load.asked = asked;
      await load.run(Math.min(turn, calls - asked), AT_ONCE);
      asked = load.asked;
    }
    return mebibytes((await server.usageAfterGc()).heapBytes);
  }

  const load = loads[0]!;
  const first = await load.ask();
  asked = load.asked;
  const canRead = async ({ token, result }: typeof first): Promise<boolean> => {
    const args = { uri: result.structuredContent.sources[0].uri };
    return !(await load.call({ token, name: 'read_source', args })).result.isError;
  };
  const wasStored = await canRead(first);
  const midway = await heapAfter(half);
  // That caller is far within their own share, and the hour has not passed, so only a full store drops it.
  const full = wasStored && !(await canRead(first));
  const atEnd = await heapAfter(2 * half);
  const peak = mebibytes((await server.usage()).peakRssBytes ?? NaN);
  await server.stop();

  const rows = [
    [`Heap after GC at call ${figure(half)}`, `${figure(midway, 1)} MiB`],
    [`Heap after GC at call ${figure(2 * half)}`, `${figure(atEnd, 1)} MiB`],
    ['Peak RSS', `${figure(peak)} MiB`],
    [`Citation store full by call ${figure(half)}`, full ? 'yes' : 'no'],
  ];
  return {
    markdown: table([`${figure(callers)} callers, ${AT_ONCE} calls at once`, 'Measured'], rows),
    targets: [
      {
        name: 'Peak RSS at full load',
        value: full ? peak : undefined,
        unit: ' MiB',
        is: 'under',
        limit: limitMib,
      },
    ],
  };
};
