// Where one text stops and the other goes on in the same clause, either the first was cut there, or the clause gained
// or lost words. Unless something shows a cut, the words count as a change: a false "same" is the worse mistake.
import type { Run } from './pieces.ts';
import { clauseAt, hasLabel, sharedBy, sizeOf, type Stretch, wordsIn } from './reading.ts';

/** A stretch of the old passage, and the same stretch in a later run. */
export interface Match {
  run: Run;
  old: Stretch;
  later: Stretch;
}

type Side = 'start' | 'end';

/** The backend cuts at 600 characters, and trims each piece. */
const PIECE = { full: 590, max: 600 };
const SENTENCE_END = /[。；;！!？?\n]|\.\s/;

/** Takes in the words beyond a match that are part of the change. `free` is what no other match accounts for. */
export function widened(old: Run, match: Match, free: Stretch = { start: 0, end: old.key.length }): Match {
  const { run } = match;
  const beyond = (side: Side): [was: number, now: number] => {
    const [oldRest, laterRest] = [restOf(old, match.old, side), restOf(run, match.later, side)];
    const was = sharedBy(oldRest, free);
    const now = sizeOf(laterRest);
    const [oldStops, laterStops] = [reachesEdge(old, oldRest, side), reachesEdge(run, laterRest, side)];
    if (was > 0 && now > 0) {
      // Past a cut, there is nothing to compare with.
      const isCut = was < now ? oldStops && isFull(old, side) : laterStops && isFull(run, side);
      return isCut ? [Math.min(was, now), Math.min(was, now)] : [was, now];
    }
    if (was > 0 && laterStops && wasCut(run, old, oldRest, side)) return [0, 0];
    if (now > 0 && reachesEdge(old, match.old, side) && wasCut(old, run, laterRest, side)) return [0, 0];
    return [was, now];
  };
  const [before, after] = [beyond('start'), beyond('end')];
  return {
    run,
    old: { start: match.old.start - before[0], end: match.old.end + after[0] },
    later: { start: match.later.start - before[1], end: match.later.end + after[1] },
  };
}

function reachesEdge({ key }: Run, stretch: Stretch, side: Side): boolean {
  return stretch[side] === (side === 'start' ? 0 : key.length);
}

/** The rest of the clause, beyond one side of a stretch. */
function restOf(run: Run, stretch: Stretch, side: Side): Stretch {
  return side === 'start'
    ? { start: clauseAt(run, stretch.start).start, end: stretch.start }
    : { start: stretch.end, end: clauseAt(run, stretch.end - 1).end };
}

/** Whether the piece on this side had no room for `more` characters. */
function isFull(run: Run, side: Side, more = 0): boolean {
  return (run.pieces.at(side === 'start' ? 0 : -1)?.text.length ?? 0) + more >= PIECE.full;
}

/** Whether `short`, which stops on this side, was cut off from the `rest` that `long` has there. */
function wasCut(short: Run, long: Run, rest: Stretch, side: Side): boolean {
  const words = wordsIn(long, rest);
  const sentences = words.split(SENTENCE_END).filter((sentence) => sentence.trim() !== '');
  const clause = clauseAt(long, rest.start);
  const fromLabel = side === 'start' && hasLabel(clause);
  const around =
    side === 'start' ? { ...rest, start: rest.end - 1 } : { start: rest.start - 1, end: rest.start + 1 };
  const inSentence = !(fromLabel && rest.end <= clause.body) && !SENTENCE_END.test(wordsIn(long, around));

  // Prose that breaks off inside a sentence, with whole sentences beyond it.
  if (inSentence && sentences.length > 1 && SENTENCE_END.test(short.text.trim())) return true;
  // Only a clause's first piece has its number. But a parser may leave all numbers out.
  if (fromLabel && (!inSentence || short.clauses.some(hasLabel))) return true;
  if (side === 'end' && inSentence && isFull(short, side)) return true;
  // It had no room for the next words, and still no one piece has. An overlong passage shows no lack of room.
  const holders = short.pieces.some(({ text }) => text.length > PIECE.max) ? [long.key] : long.keys;
  return (
    isFull(short, side, side === 'start' ? words.length : sentences[0]?.length) &&
    !holders.some((key) => key.includes(short.key))
  );
}
