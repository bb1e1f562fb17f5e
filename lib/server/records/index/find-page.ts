// One page of a list or a search, over one owner's shelf or many.
import type { RecordList, RecordRow } from '../../../contract/record.ts';
import { type RecordId, timeOf } from '../record-id.ts';
import { VolumeError } from '../volume.ts';
import type { RecordIndex } from './record-index.ts';
import { type Entry, newestFirst, type Shelf } from './shelf.ts';
import { type Filter, type Summary, testOf } from './summary.ts';

const PAGE_SIZE = 20;
// More than a page, so that a few deleted files cost no second pass over the shelves.
const BATCH = 100;
/** How long a list reads what the index lacks, before it says that it is incomplete. */
export const PATIENCE_MS = 5000;

export interface Scope {
  /** Gives the shelves one by one, since all of them may not fit in memory. Undefined stands for one that cannot be read now. */
  shelves(): AsyncIterable<Shelf | undefined>;
  mayShow(summary: Summary): boolean;
}

interface Candidate {
  id: string;
  entry: Entry;
  shelf: Shelf;
}

export async function findPage(
  index: RecordIndex,
  scope: Scope,
  filter: Filter,
  before?: RecordId,
): Promise<RecordList> {
  const test = testOf(filter);
  const records: RecordRow[] = [];
  let incomplete: true | undefined;
  let readUntil: number | undefined;
  const isLate = () => performance.now() > (readUntil ?? Infinity);

  /** The newest entries past `after` that match, or that may once their files are read. */
  async function candidates(after: string | undefined): Promise<Candidate[]> {
    const skipsUnread = isLate();
    let best: Candidate[] = [];
    for await (const shelf of scope.shelves()) {
      if (!shelf || shelf.isPartial) incomplete = true;
      if (!shelf) continue;
      const own: Candidate[] = [];
      const floor = best[BATCH - 1]?.id;
      const end = floor ? shelf.indexAfter(floor) : undefined;
      for (const entry of shelf.entries.slice(after ? shelf.indexAfter(after) : 0, end)) {
        if (own.length === BATCH) break;
        if (entry.stamp === undefined && skipsUnread) incomplete = true;
        else if (!entry.summary || !test || test(entry.summary)) own.push({ id: entry.id, entry, shelf });
      }
      if (own.length > 0) best = [...best, ...own].sort(newestFirst).slice(0, BATCH);
    }
    return best;
  }

  /** A damaged record matches no filter. One that cannot be read now might. */
  async function rowOf({ id, entry, shelf }: Candidate): Promise<RecordRow | undefined> {
    const bare = test ? undefined : { id, time: new Date(timeOf(id)).toISOString() };
    try {
      if (!(await index.update(shelf, entry))) return undefined;
    } catch (error) {
      if (error instanceof VolumeError) throw error;
      if (test) incomplete = true;
      return bare;
    }
    const { summary } = entry;
    if (!summary) return bare;
    return scope.mayShow(summary) && (!test || test(summary)) ? wholeRow(id, summary) : undefined;
  }

  for (let after = before?.text; ;) {
    const batch = await candidates(after);
    readUntil ??= performance.now() + PATIENCE_MS;
    for (const candidate of batch) {
      const isSkipped = test && candidate.entry.stamp === undefined && isLate();
      if (isSkipped) incomplete = true;
      // A record that was given back to its owner stands on two shelves.
      const row = isSkipped || candidate.id === records.at(-1)?.id ? undefined : await rowOf(candidate);
      if (row && records.length === PAGE_SIZE) return { records, next: records.at(-1)?.id, incomplete };
      if (row) records.push(row);
    }
    if (batch.length < BATCH) return { records, incomplete };
    after = batch.at(-1)?.id;
  }
}

function wholeRow(id: string, { question, kind, asker: { user, username }, verdicts }: Summary): RecordRow {
  const time = new Date(timeOf(id)).toISOString();
  return {
    id,
    time,
    question,
    kind,
    user,
    username,
    verdicts,
    older_check: 'closest' in verdicts || undefined,
  };
}
