// Sets each statement's verdict on the new passages beside its verdict on the old.
import type { Changes, SourceState, StatementChange } from '../contract/changes.ts';
import type { Display } from '../contract/display.ts';
import type { Notice } from '../contract/notice.ts';
import type { WholeAnswer } from '../contract/record.ts';
import type { Statement, Verdict } from '../contract/statement.ts';
import type { Fate } from './follow.ts';

const DOUBT: Record<Verdict, number> = { linked: 0, reworded: 1, not_checked: 2, not_found: 3, differs: 4 };
const GRAVEST_FIRST: SourceState[] = ['not_returned', 'not_in_force', 'changed', 'same'];

/** `before` and `after` are checks of one text, so they have the same statements. */
export function restate(before: WholeAnswer, after: WholeAnswer, fates: Fate[]): Omit<Changes, 'sources'> {
  const shownAt = new Map(after.display.statements.map(({ place }, index) => [place?.[0], index]));
  const statements = after.statements
    .map((now, i) => ({
      ...changeOf(before.statements[i] ?? now, now, before, fates),
      shown: shownAt.get(now.start),
    }))
    .sort((a, b) => urgencyOf(b) - urgencyOf(a));

  const repeals = fates.flatMap(({ state }, i): Notice[] =>
    state === 'not_in_force'
      ? [
          {
            code: 'source_not_in_force',
            source: i + 1,
            message: `Source [${i + 1}] may no longer be in force.`,
          },
        ]
      : [],
  );
  // The sources' language may seem to change, only because some did not come back.
  const isNews = ({ code }: Notice) =>
    code === 'other_language'
      ? before.notices.some((notice) => notice.code === code)
      : code !== 'source_not_in_force';
  const { flags, warnings } = alarmsOf(before, after, statements);
  return {
    statements,
    answer: after.answer,
    warnings,
    notices: [...repeals, ...after.notices.filter(isNews)],
    display: { ...redrawn(after, statements), flags },
  };
}

/** A figure is not unsupported, nor a citation dangling, just because its passage did not come back. */
function alarmsOf(before: WholeAnswer, after: WholeAnswer, statements: StatementChange[]) {
  const unknown = statements.filter(({ state }) => state === 'not_returned');
  const flaggedBefore = new Set(before.display.flags.map(({ place }) => place[0]));
  const flags = after.display.flags.filter(
    ({ place: [at] }) =>
      flaggedBefore.has(at) || !unknown.some(({ start = 0, end = 0 }) => start <= at && at < end),
  );
  const figuresOf = (list: Display['flags']) => new Set(list.map(({ figure }) => figure));
  const [flagged, stillFlagged] = [figuresOf(after.display.flags), figuresOf(flags)];
  return {
    flags,
    warnings: after.warnings.filter(
      ({ figure }) => !figure || !flagged.has(figure) || stillFlagged.has(figure),
    ),
  };
}

function changeOf(was: Statement, now: Statement, before: WholeAnswer, fates: Fate[]): StatementChange {
  const { start = 0, end = 0 } = was;
  const cited = before.marks
    .filter((mark) => start <= mark.start && mark.start < end)
    .flatMap(({ sources }) => sources.map((source) => ({ source, quote: '' })));
  const states = (was.evidence.length > 0 ? was.evidence : cited).map(({ source, quote }) => {
    const fate = fates[source - 1];
    return fate?.covers(quote) === false ? 'not_returned' : fate?.state;
  });
  // News of another passage that it cites, or of another piece of its clause, concerns it too.
  const clauses = new Set([...was.evidence, ...cited].map(({ source }) => fates[source - 1]?.clause));
  for (const { clause, state } of fates)
    if (clauses.has(clause) && state !== 'not_returned') states.push(state);
  // It may have found another passage now, which is not in force either.
  if (now.evidence.some(({ source }) => fates[source - 1]?.state === 'not_in_force'))
    states.push('not_in_force');
  const state = GRAVEST_FIRST.find((one) => states.includes(one));

  const statement: Statement =
    state === 'not_returned'
      ? { start, end, verdict: 'not_checked', evidence: [] }
      : {
          ...now,
          verdict: state === 'not_in_force' && now.verdict === 'linked' ? 'not_checked' : now.verdict,
        };
  const worse = DOUBT[statement.verdict] > DOUBT[was.verdict] || state === 'not_in_force';
  return { ...statement, before: was.verdict, state, worse: worse || undefined };
}

/** After the worse come those whose passage changed: a rewording can turn wrong and keep its verdict. */
function urgencyOf({ verdict, state, worse }: StatementChange): number {
  if (!worse) return state === 'changed' ? 1 : 0;
  return 2 + Math.max(DOUBT[verdict], state === 'not_in_force' ? DOUBT.not_found : 0);
}

/** The display of the second check, with the verdicts that the passages' states overrule. */
function redrawn({ display, sources }: WholeAnswer, changes: StatementChange[]): Display {
  const statements = [...display.statements];
  const counts = { ...display.counts };
  for (const { shown = -1, verdict, state } of changes) {
    const drawn = statements[shown];
    if (!drawn || (drawn.verdict === verdict && state !== 'not_returned')) continue;
    counts[drawn.verdict] = (counts[drawn.verdict] ?? 1) - 1;
    counts[verdict] = (counts[verdict] ?? 0) + 1;
    const words = drawn.words && { text: drawn.words.text, parts: drawn.words.parts };
    statements[shown] = {
      place: drawn.place,
      verdict,
      words,
      links: state === 'not_returned' ? [] : drawn.links,
    };
  }
  const worse = changes.flatMap(({ worse, shown }) => (worse && shown !== undefined ? [shown] : []));
  const doubtful = (display.doubtful ?? []).filter((index) => statements[index]?.verdict !== 'not_checked');
  return {
    ...display,
    statements,
    counts,
    doubtful: [...new Set([...worse, ...doubtful])],
    sources: display.sources.map((source, i) => ({ ...source, text: source.text ?? sources[i]?.text })),
  };
}
