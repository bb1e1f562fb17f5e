import {
  BARE_PROXY,
  type Contender,
  FULL_SIDECARS,
  SIDECARS,
  TEXTBOOK_V1,
  TEXTBOOK_V1_WITH_KEY,
  TEXTBOOK_V2,
  textbookPython,
} from '../contenders.ts';
import { questionOf, TOP_K } from '../questions.ts';
import { figure, mebibytes, table } from '../report/table.ts';
import type { Target } from '../report/targets.ts';
import { type Plan, runRounds, type Samples } from '../rounds.ts';
import { median, ratioByRound } from '../statistics.ts';
import type { Part } from './part.ts';

const NO_PYTHON =
  'The Python SDK was skipped: no python3 here can import mcp. Name an interpreter that can in BENCH_PYTHON.';

const MAX_RATIO = 1.5;

export const cpu: Part = async ({ backend, python, sized }) => {
  const plan: Plan = {
    rounds: 7,
    warmUpCalls: sized(2400),
    calls: sized(300),
    atOnce: 8,
    singleCalls: sized(20),
    callers: 100,
    starts: sized(3),
  };
  const sidecars = [...SIDECARS, FULL_SIDECARS[0]!];
  const inPython = python && textbookPython(python.interpreter);
  const textbooks = [TEXTBOOK_V1, TEXTBOOK_V1_WITH_KEY, TEXTBOOK_V2, ...(inPython ? [inPython] : [])];
  const all = await runRounds([...sidecars, ...textbooks, BARE_PROXY], backend, plan);

  const cpuOf = (wanted: Contender): number[] =>
    all.find(({ contender }) => contender === wanted)?.cpuMs ?? [];
  const ratio = (ours: Contender, theirs: Contender) => ratioByRound(cpuOf(ours), cpuOf(theirs));
  const ratioRows = sidecars.map((ours) => [
    ours.name,
    ...textbooks
      .map((theirs) => ratio(ours, theirs))
      .map(({ median, min, max }) => `${figure(median, 2)} (${figure(min, 2)} to ${figure(max, 2)})`),
  ]);
  const targets = SIDECARS.map((ours): Target => ({
    name: `CPU per call over textbook v1's, ${ours.dialect}`,
    value: ratio(ours, TEXTBOOK_V1).median,
    digits: 2,
    is: 'at most',
    limit: MAX_RATIO,
  }));
  const bars = all.map(({ contender: { name, ours }, cpuMs }) => {
    return { name, ours, value: median(cpuMs), label: `${figure(median(cpuMs), 2)} ms` };
  });

  return {
    markdown: [
      table(
        ['Server', 'CPU per call', 'Added latency', 'Calls per second', 'Peak RSS', 'Start'],
        all.map(row),
      ),
      table(['CPU per call, over that of', ...textbooks.map(({ name }) => name)], ratioRows),
      describe(plan),
      ...(python ? [] : [NO_PYTHON]),
    ].join('\n\n'),
    targets,
    panels: [{ title: 'Server CPU per call (less is better)', bars }],
  };
};

function row({ contender, cpuMs, addedMs, callsPerSecond, peakRssBytes, startMs }: Samples): string[] {
  return [
    contender.name,
    `${figure(median(cpuMs), 2)} ms`,
    `${figure(median(addedMs), 2)} ms`,
    figure(median(callsPerSecond)),
    peakRssBytes === null ? 'not measured' : `${figure(mebibytes(peakRssBytes))} MiB`,
    `${figure(median(startMs))} ms`,
  ];
}

function describe({ rounds, calls, atOnce, callers, singleCalls, warmUpCalls, starts }: Plan): string {
  const replies = Array.from({ length: 100 }, (_, number) => questionOf(number).reply);
  const answer = median(replies.map((reply) => reply.answer.length));
  const passage = median(replies.flatMap(({ sources }) => sources.map(({ text }) => text.length)));
  const bytes = median(replies.map((reply) => Buffer.byteLength(JSON.stringify(reply))));
  return (
    `Each Node server first gets ${figure(warmUpCalls)} calls to warm up. The figures are medians of ${rounds} rounds, with the lowest and highest ratio in brackets. ` +
    `A turn is ${calls} calls, ${atOnce} at once, from ${callers} callers, and then ${singleCalls} single calls. Start is the median of ${starts} starts. ` +
    `A typical reply is ${figure(bytes / 1000, 1)} KB: an answer of ${figure(answer)} characters, and ${TOP_K} passages of ${figure(passage)}.`
  );
}
