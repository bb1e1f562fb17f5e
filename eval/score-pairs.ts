import { oneLine } from '../lib/text/printable.ts';
import { check, describe, differs, isNotFound, quotes, statementsAt } from './check.ts';
import type { PAIRS, Row } from './read-rows.ts';
import { grouped, share, table } from './table.ts';

type Pair = Row<typeof PAIRS>;

const NOTE = `Caught: a statement that holds the error differs or is not found, or the altered answer has more warnings.
False alarm: the faithful answer has a warning, or a statement that differs.
Needless doubt: statements of faithful answers that are not found.
Right sentence: the statement under "evidence" has a quote that overlaps its phrase.
`;

export function scorePairs(pairs: Pair[], list: boolean): string {
  const scored = pairs.map(score);
  const report = table([
    ['kind', 'pairs', 'error linked', 'caught', 'false alarms', 'needless doubt', 'right sentence'],
    ...[...grouped(scored, ({ kind }) => oneLine(kind)), ['all', scored] as const].map(([kind, group]) => [
      kind,
      String(group.length),
      share(group, ({ errorLinked }) => errorLinked),
      share(group, ({ caught }) => caught),
      share(group, ({ falseAlarm }) => falseAlarm),
      share(
        group.flatMap(({ statements }) => statements),
        isNotFound,
      ),
      share(group, ({ rightSentence }) => rightSentence),
    ]),
  ]);
  return `${report}\n${NOTE}${list ? scored.flatMap(mistakesOf).join('') : ''}`;
}

function score(pair: Pair) {
  const { query, sources, evidence } = pair;
  const [faithful, altered] = [check(pair.faithful, sources, query), check(pair.altered, sources, query)];
  const atError = statementsAt(altered, pair.altered, pair.wrong);
  return {
    ...pair,
    statements: faithful.statements,
    warnings: faithful.warnings,
    errorLinked: atError.every(({ verdict }) => verdict === 'linked'),
    caught:
      atError.some(differs) || atError.some(isNotFound) || altered.warnings.length > faithful.warnings.length,
    falseAlarm: faithful.warnings.length > 0 || faithful.statements.some(differs),
    rightSentence: quotes(statementsAt(faithful, pair.faithful, evidence.statement), sources, evidence),
  };
}

function mistakesOf(pair: ReturnType<typeof score>): string[] {
  const { name, faithful, statements } = pair;
  const lines = [
    ...(pair.caught ? [] : [`missed: ${name}: ${pair.kind}: ${pair.wrong}`]),
    ...(pair.rightSentence ? [] : [`wrong sentence: ${name}: ${pair.evidence.statement}`]),
    ...pair.warnings.map(({ message }) => `false alarm: ${name}: ${message}`),
  ];
  return [
    ...lines.map((line) => `${oneLine(line)}\n`),
    ...statements.filter(differs).map((statement) => describe(`false alarm: ${name}`, faithful, statement)),
    ...statements.filter(isNotFound).map((statement) => describe(`doubt: ${name}`, faithful, statement)),
  ];
}
