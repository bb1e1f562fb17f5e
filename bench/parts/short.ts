import { BARE_PROXY, SIDECARS, TEXTBOOK_V1 } from '../contenders.ts';
import { shortQuestionOf } from '../questions.ts';
import { figure, table } from '../report/table.ts';
import type { Target } from '../report/targets.ts';
import { runRounds } from '../rounds.ts';
import { median, ratioByRound } from '../statistics.ts';
import { cpuOnlyPlan } from './cpu.ts';
import type { Part } from './part.ts';

/** The `cpu` run on short replies, where the sidecar has little to do that the textbook server does not. */
export const short: Part = async ({ backend, sized }) => {
  const plan = cpuOnlyPlan(sized, shortQuestionOf);
  const all = await runRounds([TEXTBOOK_V1, ...SIDECARS, BARE_PROXY], backend, plan);
  const rows = all.map(({ contender, cpuMs }) => ({
    contender,
    cpu: median(cpuMs),
    ratio: ratioByRound(cpuMs, all[0]!.cpuMs).median,
  }));
  return {
    markdown: table(
      ['Server', 'CPU per call', "Over textbook v1's"],
      rows.map(({ contender, cpu, ratio }) => [contender.name, `${figure(cpu, 2)} ms`, figure(ratio, 2)]),
    ),
    targets: rows
      .filter(({ contender }) => contender.ours)
      .map(({ contender, ratio }): Target => ({
        name: `CPU over textbook v1's on short replies, ${contender.dialect}`,
        value: ratio,
        digits: 3,
        is: 'at most',
        limit: 0.6,
      })),
  };
};
