import type { DisplayLink, DisplayStatement, Words } from '../../../contract/display.ts';
import type { Verdict } from '../../../contract/statement.ts';
import type { CheckedStatement, Link } from '../../checks/checked.ts';
import type { Plain, Span } from '../../plain/plain.ts';
import { keep, type Kept, stretchesAround } from './kept.ts';
import { partsIn } from './parts.ts';

/** A text as the checks read it, and what the view shows of it. */
export interface Text {
  plain: Plain;
  kept: Kept;
}

const MAX_WORDS_CHARS = 600;
const MAX_WORDS_PARTS = 40;
// Out of its list, it would read as a minus. An item's number stays, since it may be a clause's.
const BULLET = /^[-*+] /;

/** At most `max`, in their order. Those that differ are the last to go. */
export function listed(statements: CheckedStatement[], max: number): CheckedStatement[] {
  const rank = ({ verdict }: CheckedStatement): number => Number(verdict !== 'differs');
  const kept = new Set(statements.toSorted((a, b) => rank(a) - rank(b)).slice(0, max));
  return statements.filter((statement) => kept.has(statement));
}

export function countsOf(statements: CheckedStatement[]): Record<Verdict, number> {
  const counts = { linked: 0, reworded: 0, differs: 0, not_found: 0, not_checked: 0 };
  for (const { verdict } of statements) counts[verdict]++;
  return counts;
}

/** The answer is shown raw, since the view reads its Markdown. A passage is shown plain. */
export function statementIn(
  answer: Text,
  passages: Text[],
  statement: CheckedStatement,
  withWords: boolean,
): DisplayStatement {
  const { verdict, problem, conflict, links } = statement;
  return {
    place: answer.kept.placeOf(statement),
    verdict,
    problem,
    conflict: conflict && answer.kept.placeOf(conflict),
    words: withWords || verdict === 'differs' ? wordsOf(answer.plain, statement) : undefined,
    links: links.flatMap((link) => linkIn(passages[link.source - 1], link)),
  };
}

function linkIn(passage: Text | undefined, link: Link): DisplayLink[] {
  const placeOf = (span: Span | undefined) => span && passage?.kept.placeOf(passage.plain.plainSpan(span));
  const place = placeOf(link);
  return place ? [{ source: link.source, place, conflict: placeOf(link.conflict) }] : [];
}

function wordsOf(answer: Plain, statement: CheckedStatement): Words {
  const { start: from, end } = answer.plainSpan(statement);
  const start = from + (BULLET.exec(answer.text.slice(from, end))?.[0].length ?? 0);
  const within = <S extends Span>(span: S): S => ({
    ...span,
    start: span.start - start,
    end: span.end - start,
  });
  const text = answer.text.slice(start, end);
  const conflict = statement.conflict && within(answer.plainSpan(statement.conflict));
  const around = conflict && conflict.end - conflict.start <= MAX_WORDS_CHARS ? [conflict] : [];
  const kept = keep(text, stretchesAround(text, around, MAX_WORDS_CHARS));
  const scripts = answer.parts.filter(
    (part) => start <= part.start && part.end <= end && (part.kind === 'sup' || part.kind === 'sub'),
  );
  const parts = partsIn(kept, scripts.map(within), MAX_WORDS_PARTS);
  return {
    text: kept.text,
    parts: parts.length > 0 ? parts : undefined,
    conflict: conflict && kept.placeOf(conflict),
  };
}
