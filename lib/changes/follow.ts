// What became of each passage of a record.
import type { DiffRun, SourceState } from '../contract/changes.ts';
import { type ReplySource, saysNotInForce, statusOf } from '../evidence/index.ts';
import { diffOf } from './diff.ts';
import type { Match } from './edges.ts';
import { editionOf, kinship } from './editions.ts';
import { differs, matcher, startsClause } from './match.ts';
import { partOf, type Run, runOf, runsOf } from './pieces.ts';
import { keyOfRaw, wordsIn } from './reading.ts';

export interface Fate {
  state: SourceState;
  /** The same for the old record's pieces of one clause. */
  clause: string;
  /** The later passage that tells the state. */
  now?: ReplySource;
  /** If the words differ: the new passage, and how. */
  text?: string;
  diff?: DiffRun[];
  /** Whether the later records show what became of these words of the old passage. */
  covers(quote: string): boolean;
}

interface Edition {
  first: ReplySource;
  passages: ReplySource[];
  runs?: Run[];
}

/** What one edition has of the old passage. */
interface Sighting {
  own: boolean;
  matches: Match[];
  /** Its passages that hold the matches. */
  passages: ReplySource[];
}

export function follow(old: ReplySource[], later: ReplySource[]): Fate[] {
  const editions = new Map<string, Edition>();
  for (const passage of later) {
    const edition = editions.get(editionOf(passage)) ?? { first: passage, passages: [] };
    editions.set(editionOf(passage), edition);
    edition.passages.push(passage);
  }
  const known = new Set(old.map(identityOf));
  return old.map((source, i) => {
    const passage = runOf(source);
    const clause = editionOf(source) + (passage.clauses[0]?.number ?? `#${i}`);
    return { clause, ...fateOf(passage, sightingsOf(source, passage, [...editions.values()], known)) };
  });
}

function sightingsOf(source: ReplySource, old: Run, editions: Edition[], known: Set<string>): Sighting[] {
  const isCopy = (passage: ReplySource) =>
    passage.text === source.text && runOf(passage).clauses[0]?.number === old.clauses[0]?.number;
  const kin = editions.flatMap((edition) => {
    const kind = kinship(source, edition.first);
    const copies = kind === 'own' ? edition.passages.filter(isCopy) : [];
    return kind ? [{ edition, own: kind === 'own', copies }] : [];
  });
  const cameBack = kin.some(({ copies }) => copies.length > 0);
  let match: ReturnType<typeof matcher> | undefined;

  return kin.flatMap(({ edition, own, copies }): Sighting[] => {
    // What already stood beside this passage in the old record is no change to it.
    const isNews = (passage: ReplySource) => !cameBack || !known.has(identityOf(passage));
    const runs = (edition.passages.some(isNews) ? (edition.runs ??= runsOf(edition.passages)) : []).filter(
      ({ pieces }) => pieces.some(isNews) && !pieces.some((piece) => copies.includes(piece)),
    );
    const found = runs.length > 0 ? (match ??= matcher(old))(runs, own) : [];
    // Beside a true copy, only a second wording under the very same number counts.
    const matches = found.filter(
      (one) => copies.length === 0 || (startsClause(old, one) && differs(old, one)),
    );
    const passages = [...matches.flatMap(({ run, later }) => partOf(run, later).pieces), ...copies];
    const whole = { start: 0, end: old.key.length };
    if (matches.length > 0) return [{ own, matches, passages }];
    if (copies.length > 0) return [{ own, matches: [{ run: old, old: whole, later: whole }], passages }];
    // A status is the document's, so any of its passages tells it.
    return own && edition.passages.every(hasEnded) ? [{ own, matches, passages: edition.passages }] : [];
  });
}

function fateOf(old: Run, sightings: Sighting[]): Omit<Fate, 'clause'> {
  const ended = sightings.filter(({ passages }) => passages.some(hasEnded));
  const inForce = sightings.filter((sighting) => !ended.includes(sighting));
  // Another edition's repeal says nothing of one that is in force.
  const repeal = ended.find(({ own }) => own) ?? (inForce.length === 0 ? ended[0] : undefined);
  const amended = (inForce.length > 0 ? inForce : ended).find(({ matches }) =>
    matches.some((match) => differs(old, match)),
  );
  const whole = inForce.find(({ matches }) => old.key !== '' && holds(matches, 0, old.key.length));
  const words = amended && wordsOf(old, amended.matches);

  if (repeal)
    return { state: 'not_in_force', now: repeal.passages.find(hasEnded), ...words, covers: () => true };
  if (!amended)
    return { state: whole ? 'same' : 'not_returned', now: whole?.passages[0], covers: () => Boolean(whole) };
  return {
    state: 'changed',
    now: amended.passages[0],
    ...words,
    covers(quote) {
      const key = keyOfRaw(quote);
      const at = old.key.indexOf(key);
      return at === -1
        ? holds(amended.matches, 0, old.key.length)
        : holds(amended.matches, at, at + key.length);
    },
  };
}

/** Whether matches, which are in order, leave no gap in this stretch of the old passage. */
function holds(matches: Match[], start: number, end: number): boolean {
  return (
    matches.reduce(
      (reached, { old }) => (old.start <= reached ? Math.max(reached, old.end) : reached),
      start,
    ) >= end
  );
}

function wordsOf(old: Run, matches: Match[]): Pick<Fate, 'text' | 'diff'> {
  const was = matches.map((match) => wordsIn(old, match.old).trim());
  const now = matches.map(({ run, later }) => wordsIn(run, later).trim());
  return {
    text: [...new Set(matches.map(({ run, later }) => partOf(run, later).raw))].join('\n'),
    diff: diffOf(was.join('\n'), now.join('\n')),
  };
}

function hasEnded({ title, fields }: ReplySource): boolean {
  return saysNotInForce(statusOf({ ...Object.fromEntries(fields), doc_title: title }) ?? '');
}

function identityOf(source: ReplySource): string {
  return editionOf(source) + source.text;
}
