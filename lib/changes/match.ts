// Finds the stretches of an old passage again, in the runs of one edition.
import { type Block, blockFinder } from './blocks.ts';
import { type Match, widened } from './edges.ts';
import type { Run } from './pieces.ts';
import { type Clause, clauseAt, hasLabel, sharedBy, sizeOf, type Stretch } from './reading.ts';

/** From the first block that both share to the last. */
interface Candidate extends Match {
  shared: number;
  /** Unknown if either has no clause number. */
  sameNumber?: boolean;
}

/** The share of the words that both must hold. A clause's number is evidence too, so less will do with it. */
const ALIKE = { sameNumber: 0.5, other: 0.7 };
/** Long passages that share less than this share only stock phrases. */
const MIN_SHARED = 40;
/** The clause of the same number beats its twin elsewhere, but not its own words under a new number. */
const NUMBER_BONUS = 0.3;

/** Gives a function that matches the old passage, in order, in its `own` edition or in a newer one. */
export function matcher(old: Run): (runs: Run[], own: boolean) => Match[] {
  const blocksIn = blockFinder(old.key);
  const score = ({ shared, sameNumber }: Candidate) =>
    shared / old.key.length + (sameNumber ? NUMBER_BONUS : 0);
  return (runs, own) => {
    const candidates = runs
      .flatMap((run) => candidateIn(old, run, blocksIn(run.key)) ?? [])
      .filter((candidate) => isCounterpart(old, candidate, own))
      .sort((a, b) => score(b) - score(a));
    if (candidates.length === 0) return own ? rewritten(old, runs) : [];

    const chosen: Match[] = [];
    for (const next of candidates) {
      if (chosen.every((other) => sharedBy(other.old, next.old) < sizeOf(next.old) / 2)) chosen.push(next);
    }
    return chosen
      .sort((a, b) => a.old.start - b.old.start)
      .map((match, i) =>
        widened(old, match, {
          start: chosen[i - 1]?.old.end ?? 0,
          end: chosen[i + 1]?.old.start ?? Infinity,
        }),
      );
  };
}

export function differs(old: Run, match: Match): boolean {
  return keyIn(old, match.old) !== keyIn(match.run, match.later);
}

/** Whether both stretches start where one clause does. */
export function startsClause(old: Run, match: Match): boolean {
  const numberAt = (run: Run, at: number) => run.clauses.find(({ start }) => start === at)?.number;
  const number = numberAt(old, match.old.start);
  return number !== undefined && number === numberAt(match.run, match.later.start);
}

function candidateIn(old: Run, run: Run, blocks: Block[]): Candidate | undefined {
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last) return undefined;
  const agreements = blocks.flatMap((block) =>
    old.clauses.flatMap((was) => {
      const at = Math.max(was.start, block.old);
      if (!was.number || at >= Math.min(was.end, block.old + block.size)) return [];
      const now = clauseAt(run, at - block.old + block.later);
      return now.number ? [isWithin(was, now) || isWithin(now, was)] : [];
    }),
  );
  return {
    run,
    old: { start: first.old, end: last.old + last.size },
    later: { start: first.later, end: last.later + last.size },
    shared: blocks.reduce((sum, { size }) => sum + size, 0),
    sameNumber: agreements.length > 0 ? agreements.includes(true) : undefined,
  };
}

/** A field may give only the parent's number. */
function isWithin({ number = '' }: Clause, outer: Clause): boolean {
  return number === outer.number || (!hasLabel(outer) && number.startsWith(`${outer.number}.`));
}

function isCounterpart(old: Run, candidate: Candidate, own: boolean): boolean {
  const { run, shared, sameNumber } = candidate;
  if (shared < Math.min(MIN_SHARED, old.key.length / 2, Math.max(run.key.length, MIN_SHARED / 4)))
    return false;
  const match = widened(old, candidate);
  // Within one edition, a clause that is much like ours is its sibling. Only the very same words are a renumbering.
  if (own && sameNumber === false)
    return differs(old, match) && bodyIn(old, match.old) === bodyIn(run, match.later);
  const [was, now] = [sizeOf(match.old), sizeOf(match.later)];
  if (sameNumber) return shared >= Math.min(was, now) * ALIKE.sameNumber;
  return shared === Math.min(was, now) || shared >= ((was + now) / 2) * ALIKE.other;
}

/** Where both texts start a clause of one number, they hold the same stretch, however little they share. */
function rewritten(old: Run, runs: Run[]): Match[] {
  const later = new Map(runs.flatMap(labelsOf).map((label) => [label.number, label]));
  return labelsOf(old).flatMap((label) => {
    const now = later.get(label.number);
    return now ? [widened(old, { run: now.run, old: label, later: now })] : [];
  });
}

function labelsOf(run: Run): (Stretch & { run: Run; number?: string })[] {
  return run.clauses.filter(hasLabel).map(({ number, start, body }) => ({ run, number, start, end: body }));
}

function keyIn({ key }: Run, { start, end }: Stretch): string {
  return key.slice(start, end);
}

/** Without the clauses' numbers. */
function bodyIn(run: Run, { start, end }: Stretch): string {
  return run.clauses
    .map((clause) => keyIn(run, { start: Math.max(start, clause.body), end: Math.min(end, clause.end) }))
    .join('');
}
