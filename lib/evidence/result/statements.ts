// Statements as a caller sees them: with quotes in the place of links, and within a result's bounds.
import type { Statement, Verdict } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import type { CheckedStatement } from '../checks/checked.ts';
import type { Span } from '../plain/plain.ts';
import type { Examined } from './examine.ts';

const MAX_STATEMENTS = 60;
const MAX_TEXT_PAST_CUT_CHARS = 300;

const KEPT_FIRST: Verdict[] = ['differs', 'not_found', 'linked', 'not_checked'];

/** The answer that a caller sees. */
export interface ShownAnswer {
  text: string;
  /** Where a span of the whole answer stands in `text`. Undefined past its cut. */
  placeOf: (span: Span) => Span | undefined;
}

export interface Listed {
  statements: Statement[];
  omitted: number | undefined;
}

export function uncut({ answer }: Examined): ShownAnswer {
  return { text: answer.raw, placeOf: ({ start, end }) => ({ start, end }) };
}

/** A statement with all its quotes. */
export function statementOf(
  { start, end, verdict, problem, message, links }: CheckedStatement,
  { answer, sources }: Examined,
  shown: ShownAnswer,
): Statement {
  const place = shown.placeOf({ start, end });
  const text = place
    ? shown.text.slice(place.start, place.end)
    : shorten(answer.raw.slice(start, end), MAX_TEXT_PAST_CUT_CHARS);
  return {
    ...place,
    verdict,
    ...(problem && { problem }),
    ...((verdict === 'differs' || verdict === 'not_found') && { text }),
    ...(message && { message }),
    evidence: links.map((link) => ({
      source: link.source,
      quote: sources[link.source - 1]?.text.slice(link.start, link.end) ?? '',
    })),
  };
}

/**
 * The statements that a result has room for, in the answer's order. Their quotes take at most half of `maxChars`.
 * One that differs is listed even without its quotes; any other would say too little that way.
 */
export function listStatements(examined: Examined, shown: ShownAnswer, maxChars: number): Listed {
  const all = examined.checked.statements;
  const listed = new Map<CheckedStatement, Statement>();
  let room = maxChars / 2;
  for (const checked of byImportance(all)) {
    if (listed.size === MAX_STATEMENTS) break;
    const statement = statementOf(checked, examined, shown);
    const evidence = statement.evidence.filter((_, i, each) => charsOf(each.slice(0, i + 1)) <= room);
    const whole = statement.start !== undefined && evidence.length === statement.evidence.length;
    if (!whole && checked.verdict !== 'differs') continue;
    listed.set(checked, { ...statement, evidence });
    room -= charsOf(evidence);
  }
  return {
    statements: all.flatMap((checked) => listed.get(checked) ?? []),
    omitted: all.length - listed.size || undefined,
  };
}

export function byImportance(statements: CheckedStatement[]): CheckedStatement[] {
  return statements.toSorted((a, b) => KEPT_FIRST.indexOf(a.verdict) - KEPT_FIRST.indexOf(b.verdict));
}

function charsOf(evidence: Statement['evidence']): number {
  return evidence.reduce((sum, { quote }) => sum + quote.length, 0);
}
