import { oneLine } from '../lib/text/printable.ts';
import type { Case } from './cases/build-cases.ts';
import { check, differs } from './check.ts';
import { grouped, share, table } from './table.ts';

interface Scored extends Case {
  falseAlarms: string[];
  warned: boolean;
  /** By a warning, or by a statement that differs. */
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
      share(group, ({ warned }) => warned),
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
      'by a warning',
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
  const findingsOf = (answer: string) => {
    const { warnings, statements } = check(answer, pair.sources);
    const figures = warnings.map(({ code, figure }) => figure ?? code);
    return { figures, all: [...figures, ...statements.filter(differs).map(({ message = '' }) => message)] };
  };
  const [faithful, altered] = [findingsOf(pair.faithful), findingsOf(pair.altered)];
  // What the faithful answer draws too is no catch.
  const isNew = (finding: string) => !faithful.all.includes(finding);
  return {
    ...pair,
    falseAlarms: faithful.all,
    warned: altered.figures.some(isNew),
    caught: altered.all.some(isNew),
  };
}

function describe({ origin, change, falseAlarms, caught, hidden }: Scored): string[] {
  const lines = falseAlarms.map((figure) => `false alarm: ${origin}: ${figure}`);
  if (!caught) lines.push(`missed${hidden ? ', value in passages' : ''}: ${origin}: ${change}`);
  return lines.map((line) => `${oneLine(line)}\n`);
}
