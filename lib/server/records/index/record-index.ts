// The index is derived from the records alone. It lives in memory, and each sweep stores it, only to spare the next
// start the reading of every record. So it may be deleted at any time, and replicas need no lock for it.
import { LRUCache } from 'lru-cache';
import { readRecord } from '../record-file.ts';
import type { RecordFolder } from '../record-folder.ts';
import { type Entry, Shelf } from './shelf.ts';
import { createSharing, summaryOf } from './summary.ts';

// About 130,000 records. Past that, a list of everyone's loads the rest from their files each time.
const MAX_BYTES = 80 * 1024 * 1024;

export class RecordIndex {
  /** Set once the first sweep has been through every owner. */
  isBuilt = false;
  readonly #folder: RecordFolder;
  readonly #share = createSharing();
  readonly #shelves = new LRUCache<string, Shelf>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ bytes }) => Math.min(1000 + bytes, MAX_BYTES),
  });
  #reading: Promise<unknown> = Promise.resolve();

  constructor(folder: RecordFolder) {
    this.#folder = folder;
  }

  /** How many day folders the shelves in memory have. */
  get dayCount(): number {
    return [...this.#shelves.values()].reduce((sum, { dayCount }) => sum + dayCount, 0);
  }

  isInMemory(ownerKey: string): boolean {
    return this.#shelves.has(ownerKey);
  }

  /** The owner's entries, with the files that came to the days from `since` on. */
  shelf(ownerKey: string, since?: string): Promise<Shelf> {
    return this.#after(ownerKey, (shelf) => shelf.refresh(since));
  }

  /** The owner's entries, for all the files that are there and no others. */
  prunedShelf(ownerKey: string): Promise<Shelf> {
    return this.#after(ownerKey, (shelf) => shelf.prune());
  }

  /** Brings the entry in line with its file, which is read only if it is new or has changed. False if there is none. */
  async update(shelf: Shelf, entry: Entry): Promise<boolean> {
    const id = shelf.idOf(entry);
    const stamp = await this.#folder.fileStamp(id);
    if (stamp === undefined) return false;
    if (stamp === entry.stamp) return true;
    // One at a time, so that many lists at once never hold many records.
    const reading = this.#reading.then(async () => {
      if (stamp === entry.stamp) return true;
      const file = await readRecord(this.#folder, id);
      if (file === 'unknown') return false;
      shelf.fill(entry, stamp, file === 'damaged' ? undefined : summaryOf(file.record));
      this.#weigh(shelf);
      return true;
    });
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  /** Forgets the owners whose folders were deleted. */
  keepOnly(ownerKeys: string[]): void {
    const kept = new Set(ownerKeys);
    for (const ownerKey of this.#shelves.keys()) if (!kept.has(ownerKey)) this.#shelves.delete(ownerKey);
  }

  async #after(ownerKey: string, look: (shelf: Shelf) => Promise<void>): Promise<Shelf> {
    const shelf = this.#shelves.get(ownerKey) ?? new Shelf(ownerKey, this.#folder, this.#share);
    this.#shelves.set(ownerKey, shelf);
    await look(shelf);
    this.#weigh(shelf);
    return shelf;
  }

  // The cache weighs a value only when it is new.
  #weigh(shelf: Shelf): void {
    this.#shelves.delete(shelf.ownerKey);
    this.#shelves.set(shelf.ownerKey, shelf);
  }
}
