import {
  BARE_PROXY,
  type Contender,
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

const planOf = (sized: (count: number) => number): Plan => ({
  rounds: 21,
  warmUpCalls: sized(8000),
  calls: sized(500),
  atOnce: 8,
  singleCalls: sized(20),
  callers: 100,
  starts: sized(3),
});

/** The same plan on other questions, for CPU alone. */
export function cpuOnlyPlan(sized: (count: number) => number, questions: Plan['questions']): Plan {
  return { ...planOf(sized), singleCalls: 1, starts: 0, questions };
}

export const cpu: Part = async ({ backend, python, sized }) => {
  const plan = planOf(sized);
  const inPython = python && textbookPython(python.interpreter);
  const textbooks = [TEXTBOOK_V1, TEXTBOOK_V1_WITH_KEY, TEXTBOOK_V2, ...(inPython ? [inPython] : [])];
  const all = await runRounds([...SIDECARS, ...textbooks, BARE_PROXY], backend, plan);

  const cpuOf = (wanted: Contender): number[] =>
    all.find(({ contender }) => contender === wanted)?.cpuMs ?? [];
  const ratio = (ours: Contender, theirs: Contender) => ratioByRound(cpuOf(ours), cpuOf(theirs));
  const ratioRows = textbooks.map((theirs) => [
    theirs.name,
    ...SIDECARS.map((ours) => ratio(ours, theirs)).map(
      ({ median, min, max }) => `${figure(median, 2)} (${figure(min, 2)} to ${figure(max, 2)})`,
    ),
  ]);
  const targets = SIDECARS.flatMap((ours): Target[] => {
    const ofV1 = { name: `CPU over textbook v1's, ${ours.dialect}`, value: ratio(ours, TEXTBOOK_V1).median };
    const ofPython = {
      name: `CPU over Python's, ${ours.dialect}`,
      value: inPython && ratio(ours, inPython).median,
    };
    return [
      { ...ofV1, digits: 3, is: 'at most', limit: 0.8, aim: 0.5 },
      { ...ofPython, digits: 3, is: 'at most', limit: 0.3, aim: 0.15 },
    ];
  });
  const bars = all.map(({ contender: { name, ours }, cpuMs }) => {
    return { name, ours, value: median(cpuMs), label: `${figure(median(cpuMs), 2)} ms` };
  });

  return {
    markdown: [
      table(
        ['Server', 'CPU per call', 'Added latency', 'Calls per second', 'Peak RSS', 'Start'],
        all.map(row),
      ),
      table(["The sidecar's CPU over that of", ...SIDECARS.map(({ dialect }) => dialect)], ratioRows),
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
    `Medians of ${rounds} rounds, with the lowest and highest ratio in brackets, after ${figure(warmUpCalls)} calls to warm each Node server up. ` +
    `A turn is ${calls} calls, ${atOnce} at once, from ${callers} callers, then ${singleCalls} single calls. Start is the median of ${starts}. ` +
    `A typical reply is ${figure(bytes / 1000, 1)} KB: an answer of ${figure(answer)} characters, and ${TOP_K} passages of ${figure(passage)}.`
  );
}
