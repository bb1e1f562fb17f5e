import { checkAnswer } from '../lib/evidence/checks/check-answer.ts';
import { oneLine } from '../lib/text/printable.ts';
import type { Case } from './cases/build-cases.ts';
import { grouped, share, table } from './table.ts';

interface Scored extends Case {
  falseAlarms: string[];
  caught: boolean;
}

export function scoreCases(cases: Case[], list: boolean): string {
  const scored = cases.map(score);
  const rows = grouped(scored, ({ language }) => language).flatMap(([language, all]) =>
    [...grouped(all, ({ kind }) => kind), ['all', all] as const].map(([kind, group]) => [
      language,
      kind,
      String(group.length),
      String(new Set(group.map(({ origin }) => origin)).size),
      share(group, ({ caught }) => caught),
      share(group, ({ caught, hidden }) => !caught && hidden),
      share(group, ({ falseAlarms }) => falseAlarms.length > 0),
    ]),
  );
  const report = table([
    [
      'language',
      'kind',
      'pairs',
      'figures',
      'altered: caught',
      'missed, value in passages',
      'faithful: flagged',
    ],
    ...rows,
  ]);
  const note =
    'A pair is a faithful and an altered answer. "figures" counts the different places that were altered.';
  return `${report}\n${note}\n${list ? [...new Set(scored.flatMap(describe))].join('') : ''}`;
}

function score(pair: Case): Scored {
  const flagged = (answer: string) =>
    checkAnswer({ question: '', answer, sources: pair.sources }).map(({ code, figure }) => figure ?? code);
  const falseAlarms = flagged(pair.faithful);
  // A warning that the faithful answer gets too is no catch.
  return {
    ...pair,
    falseAlarms,
    caught: flagged(pair.altered).some((figure) => !falseAlarms.includes(figure)),
  };
}

function describe({ origin, change, falseAlarms, caught, hidden }: Scored): string[] {
  const lines = falseAlarms.map((figure) => `false alarm: ${origin}: ${figure}`);
  if (!caught) lines.push(`missed${hidden ? ', value in passages' : ''}: ${origin}: ${change}`);
  return lines.map((line) => `${oneLine(line)}\n`);
}
