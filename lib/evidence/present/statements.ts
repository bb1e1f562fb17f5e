// Statements as a caller sees them: with quotes in the place of offsets, and within a result's bounds.
import type { SearchResult } from '../../contract/result.ts';
import type { Statement, VerdictCounts } from '../../contract/statement.ts';
import { shorten } from '../../text/cut.ts';
import { type Judgement, judgementsIn } from '../judge/findings.ts';
import type { Plain, Span } from '../read/plain/plain.ts';
import { rawSpan } from '../read/plain/rewrite.ts';
import { textOf } from '../read/spans.ts';
import type { Checked } from './checked.ts';
import { byDoubt } from './doubt.ts';
import type { Shown } from './fit.ts';

const MAX_STATEMENTS = 60;
const MAX_TEXT_PAST_CUT_CHARS = 300;

const rawText = (plain: Plain | undefined, span: Span) =>
  plain ? textOf(plain.raw, rawSpan(plain, span)) : '';

/** A statement with all its quotes. */
export function statementOf(
  judgement: Judgement,
  { answer: { plain }, library }: Checked,
  shown: Shown,
): Statement {
  const { verdict, problem, message, quotes } = judgement;
  const place = shown.placeOf(judgement);
  const passageOf = (source: number) => library.sources[source - 1]?.passage;
  const isDoubted = verdict !== 'linked' && (verdict !== 'not_checked' || quotes.length > 0);
  return {
    ...place,
    verdict,
    ...(problem && { problem }),
    ...(isDoubted && {
      text: place ? textOf(shown.text, place) : shorten(rawText(plain, judgement), MAX_TEXT_PAST_CUT_CHARS),
    }),
    ...(message && { message }),
    ...(verdict === 'reworded' && {
      added: judgement.added.map((span) => rawText(plain, span)),
      left_out: [
        ...new Set(
          quotes.flatMap(({ source, leftOut }) => leftOut.map((span) => rawText(passageOf(source), span))),
        ),
      ],
    }),
    evidence: quotes.map((quote) => ({
      source: quote.source,
      quote: rawText(passageOf(quote.source), quote),
    })),
  };
}

/**
 * The statements that a result has room for, in the answer's order. Their quotes take at most half of `maxChars`.
 * One that differs is listed even without its quotes; any other would say too little that way.
 */
export function listStatements(
  checked: Checked,
  shown: Shown,
  maxChars: number,
): Pick<SearchResult, 'statements' | 'statements_omitted'> {
  const all = judgementsIn(checked.findings).map((each) => statementOf(each, checked, shown));
  const listed = new Map<Statement, Statement>();
  let room = maxChars / 2;
  for (const statement of byDoubt(all)) {
    if (listed.size === MAX_STATEMENTS) break;
    const evidence = statement.evidence.filter((_, i, each) => charsOf(each.slice(0, i + 1)) <= room);
    const whole = statement.start !== undefined && evidence.length === statement.evidence.length;
    if (!whole && statement.verdict !== 'differs') continue;
    listed.set(statement, { ...statement, evidence });
    room -= charsOf(evidence);
  }
  return {
    statements: all.flatMap((each) => listed.get(each) ?? []),
    statements_omitted: all.length - listed.size || undefined,
  };
}

export function countsOf(statements: Pick<Statement, 'verdict'>[]): VerdictCounts {
  const counts = { linked: 0, reworded: 0, differs: 0, not_found: 0, not_checked: 0 };
  for (const { verdict } of statements) counts[verdict]++;
  return counts;
}

function charsOf(evidence: Statement['evidence']): number {
  return evidence.reduce((sum, { quote }) => sum + quote.length, 0);
}
