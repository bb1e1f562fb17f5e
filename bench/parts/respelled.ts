import { SIDECARS, TEXTBOOK_V1, textbookPython } from '../contenders.ts';
import { respelledQuestionOf } from '../questions.ts';
import { figure, table } from '../report/table.ts';
import { runRounds } from '../rounds.ts';
import { median, ratioByRound } from '../statistics.ts';
import { cpuOnlyPlan } from './cpu.ts';
import type { Part } from './part.ts';

/** The `cpu` run on answers that quote no figure as it stands, which gives the figure check the most to do. */
export const respelled: Part = async ({ backend, python, sized }) => {
  const plan = cpuOnlyPlan(sized, respelledQuestionOf);
  const textbooks = [TEXTBOOK_V1, ...(python ? [textbookPython(python.interpreter)] : [])];
  const all = await runRounds([...SIDECARS, ...textbooks], backend, plan);
  const theirs = all.filter(({ contender }) => !contender.ours);
  const rows = all
    .filter(({ contender }) => contender.ours)
    .map(({ contender, cpuMs }) => [
      contender.name,
      `${figure(median(cpuMs), 2)} ms`,
      ...theirs.map((other) => figure(ratioByRound(cpuMs, other.cpuMs).median, 2)),
    ]);
  const heads = [
    'Server',
    'CPU per call',
    ...theirs.map(({ contender }) => `Over that of ${contender.name}`),
  ];
  return { markdown: table(heads, rows), targets: [] };
};
