import type { Verdict } from '../lib/contract/statement.ts';
import { oneLine } from '../lib/text/printable.ts';
import { check, overlap, quotes, statementsAt } from './check.ts';
import type { CLAIMS, Row } from './read-rows.ts';
import { table } from './table.ts';

const WORST_FIRST: Verdict[] = ['differs', 'not_found', 'reworded', 'not_checked', 'linked'];

/** Each claim with the worst verdict of the statements that overlap it. */
function judged(row: Row<typeof CLAIMS>) {
  const isDraft = row.style === 'memo' || row.style === 'matrix';
  const checked = check(row.answer, row.sources, row.query, isDraft ? 'draft' : 'answer');
  return row.claims.map((claim) => {
    const statements = statementsAt(checked, row.answer, claim.text);
    const verdict =
      WORST_FIRST.find((each) => statements.some((statement) => statement.verdict === each)) ?? 'not_checked';
    const reworded = statements.filter((statement) => statement.verdict === 'reworded');
    const isPointedAt = reworded.some(
      ({ text = '', added = [], left_out = [] }) =>
        (claim.wrong && added.some((words) => overlap(text, words, claim.wrong!))) ||
        (claim.kind?.startsWith('dropped_') && left_out.length > 0),
    );
    return {
      ...claim,
      name: row.name,
      statements,
      reworded,
      verdict,
      isPointedAt,
      isQuoted: quotes(statements, row.sources, claim),
    };
  });
}

/** Each score as a count, and what it is out of. */
export function claimScores(rows: Row<typeof CLAIMS>[]) {
  const claims = rows.flatMap(judged);
  const labelled = (label: string) => claims.filter((claim) => claim.label === label);
  const score = (
    some: typeof claims,
    counts: (claim: (typeof claims)[number]) => unknown,
  ): [number, number] => [some.filter(counts).length, some.length];
  const having = (label: string, verdict: Verdict) =>
    score(labelled(label), (claim) => claim.verdict === verdict);
  const reworded = [
    ...new Set(labelled('right').flatMap((claim) => (claim.verdict === 'reworded' ? claim.reworded : []))),
  ];
  const scores = {
    'wrong linked': having('wrong', 'linked'),
    'wrong differs': having('wrong', 'differs'),
    'pointed at': score(
      labelled('wrong').filter(({ verdict }) => verdict === 'reworded'),
      (claim) => claim.isPointedAt,
    ),
    marked: [
      reworded.flatMap(({ added }) => added).join('').length,
      reworded.map(({ text }) => text).join('').length,
    ] as [number, number],
    'right linked': having('right', 'linked'),
    'right differs': having('right', 'differs'),
    'right not found': having('right', 'not_found'),
    'own differs': having('own', 'differs'),
    'right sentence': score([...labelled('right'), ...labelled('wrong')], (claim) => claim.isQuoted),
  };
  return { claims, scores };
}

export function scoreClaims(rows: Row<typeof CLAIMS>[], list: boolean): string {
  const { claims, scores } = claimScores(rows);
  const report = table([
    ['score', 'count', 'share'],
    ...Object.entries(scores).map(([name, [count, all]]) => [
      name,
      `${count} of ${all}`,
      `${((100 * count) / (all || 1)).toFixed(1)}%`,
    ]),
  ]);
  const lines = claims.map(({ name, label, kind, verdict, text, statements, isQuoted, isPointedAt }) => {
    const notes = statements.map(
      ({ message, added, left_out }) =>
        message ?? (added ? `+${added.join(' +')} -${left_out?.join(' -')}` : ''),
    );
    const misses = [
      label !== 'own' && !isQuoted && 'not quoted',
      label === 'wrong' && verdict === 'reworded' && !isPointedAt && 'not pointed at',
    ];
    return `${oneLine(`${name}: ${[label, kind, verdict, ...misses].filter(Boolean).join(', ')}: ${text} => ${notes.join(' ')}`)}\n`;
  });
  return report + (list ? lines.join('') : '');
}
