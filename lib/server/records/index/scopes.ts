// Whose records a list covers, and how far back it looks for new files.
import type { Caller } from '../../caller.ts';
import { isOwn } from '../access.ts';
import type { RecordFolder } from '../record-folder.ts';
import { dayOf, ownerKeyOf } from '../record-id.ts';
import { VolumeError } from '../volume.ts';
import { PATIENCE_MS, type Scope } from './find-page.ts';
import type { RecordIndex } from './record-index.ts';
import type { Shelf } from './shelf.ts';

// A list of everyone's looks at each day's folder while there are no more than these, and else at the recent ones.
const MAX_DAYS_CHECKED = 1000;
// A record is filed under the time of its answer, which a replica may save this much later.
const LATEST_SAVE_MS = 60 * 60_000;
const AT_ONCE = 16;

/** The first day to which a replica may still add a record. */
export function recentDay(): string {
  return dayOf(Date.now() - LATEST_SAVE_MS);
}

export function ownScope(index: RecordIndex, caller: Caller): Scope {
  let shelf: Shelf | undefined;
  return {
    async *shelves() {
      if (caller.named) yield (shelf ??= await index.shelf(ownerKeyOf(caller)));
    },
    mayShow: ({ asker }) => isOwn(asker, caller),
  };
}

/** `user` is a name or an id, or `*`. */
export function auditorScope(index: RecordIndex, folder: RecordFolder, user: string): Scope {
  const sought = user.toLowerCase();
  // The first sweep is loading the same shelves, so a later list will have them.
  const loadUntil = index.isBuilt ? Infinity : performance.now() + PATIENCE_MS;

  /** By the shelf, since a record of format 1 has no username. */
  async function isSought(shelf: Shelf): Promise<boolean> {
    for (const entry of shelf.entries) {
      if (entry.stamp === undefined) await index.update(shelf, entry);
      if (entry.summary) break;
    }
    const askers = new Set(shelf.entries.map(({ summary }) => summary?.asker));
    return [...askers].some((asker) => asker?.user === user || asker?.username?.toLowerCase() === sought);
  }

  async function shelvesOf(ownerKey: string, since: string | undefined): Promise<(Shelf | undefined)[]> {
    if (!index.isInMemory(ownerKey) && performance.now() > loadUntil) return [undefined];
    try {
      const shelf = await index.shelf(ownerKey, since);
      if (user === '*') return [shelf];
      return (await isSought(shelf)) ? [await index.shelf(ownerKey)] : [];
    } catch (error) {
      if (error instanceof VolumeError) throw error;
      return [undefined];
    }
  }

  return {
    async *shelves() {
      const since = index.dayCount > MAX_DAYS_CHECKED ? recentDay() : undefined;
      // Those in memory first, before loading the others pushes them out.
      const owners = (await folder.owners()).sort(
        (a, b) => Number(index.isInMemory(b)) - Number(index.isInMemory(a)),
      );
      while (owners.length > 0) {
        const some = owners.splice(0, AT_ONCE).map((ownerKey) => shelvesOf(ownerKey, since));
        yield* (await Promise.all(some)).flat();
      }
    },
    mayShow: () => true,
  };
}
