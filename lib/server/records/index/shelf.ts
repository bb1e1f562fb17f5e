import { z } from 'zod';
import { parseJson } from '../../../text/json.ts';
import type { RecordFolder } from '../record-folder.ts';
import { dayOf, type RecordId, timeOf } from '../record-id.ts';
import { VolumeError } from '../volume.ts';
import { type Summary, summarySchema } from './summary.ts';
import { UriTable } from './uri-table.ts';

// A file of another version is ignored, and made again from the records.
const indexFile = z.object({
  v: z.literal(1),
  entries: z.array(z.object({ id: z.string(), stamp: z.number(), summary: summarySchema })),
});

// The stamp of no folder.
const UNREAD = -1;

/** A record that is or was in the folder. With a stamp and no summary, its file was read and is damaged. */
export interface Entry {
  id: string;
  /** Of its file, when that was read. */
  stamp?: number;
  summary?: Summary;
}

/**
 * One owner's part of the index. An entry outlasts its file until the next sweep, so that a file which is put
 * back is found at once. Whoever uses an entry therefore looks at its file first.
 */
export class Shelf {
  readonly ownerKey: string;
  /** Newest first. The array is replaced and never changed, so a reader may pause in it. */
  entries: readonly Entry[] = [];
  /** About what it takes in memory. */
  bytes = 0;
  readonly #folder: RecordFolder;
  readonly #share: (summary: Summary) => Summary;
  /** The stamp of each day's folder when its names were read, newest first. */
  #days = new Map<string, number>();
  #stamp = NaN;
  #loading: Promise<void> | undefined;
  #uris: UriTable<Entry> | undefined;

  constructor(ownerKey: string, folder: RecordFolder, share: (summary: Summary) => Summary) {
    this.ownerKey = ownerKey;
    this.#folder = folder;
    this.#share = share;
  }

  get dayCount(): number {
    return this.#days.size;
  }

  /** A day's folder could not be read, so entries may be missing. */
  get isPartial(): boolean {
    return [...this.#days.values()].includes(UNREAD);
  }

  get uris(): UriTable<Entry> {
    return (this.#uris ??= new UriTable(this.entries));
  }

  idOf({ id }: Entry): RecordId {
    return { text: id, time: timeOf(id), ownerKey: this.ownerKey };
  }

  fill(entry: Entry, stamp: number, summary: Summary | undefined): void {
    this.bytes -= bytesOf(entry);
    Object.assign(entry, { stamp, summary: summary && this.#share(summary) });
    this.bytes += bytesOf(entry);
    this.#uris = undefined;
  }

  /** Learns of the files that came to the days from `since` on, and to any day if one came or went. */
  async refresh(since = ''): Promise<void> {
    await (this.#loading ??= this.#load());
    await this.#scan({ since });
  }

  /** Reads the names of all days, and also drops the entries whose files are gone. */
  async prune(): Promise<void> {
    await (this.#loading ??= this.#load());
    const gone = new Set(this.entries.map(({ id }) => id));
    for (const id of await this.#scan({ unchangedToo: true })) gone.delete(id);
    if (gone.size === 0) return;
    this.#set(this.entries.filter(({ id }) => !gone.has(id)));
    // One of them may have been put back meanwhile.
    for (const day of this.#days.keys()) this.#days.set(day, NaN);
    this.#stamp = NaN;
  }

  /** Makes the index files say what the entries do. */
  async store(): Promise<void> {
    const months = new Map<string, Entry[]>();
    for (const month of await this.#folder.indexedMonths(this.ownerKey)) months.set(month, []);
    for (const entry of this.entries.filter(({ summary }) => summary)) {
      const month = dayOf(timeOf(entry.id)).slice(0, 7);
      if (!months.get(month)?.push(entry)) months.set(month, [entry]);
    }
    // Past a month that fails, since a later one may hold a deleted record's text.
    const errors: unknown[] = [];
    for (const [month, entries] of months)
      await this.#storeMonth(month, entries).catch((error: unknown) => errors.push(error));
    if (errors.length > 0) throw errors[0];
  }

  async #storeMonth(month: string, entries: Entry[]): Promise<void> {
    const bytes = entries.length > 0 ? Buffer.from(JSON.stringify({ v: 1, entries })) : undefined;
    if (!bytes || !(await this.#folder.readIndex(this.ownerKey, month))?.equals(bytes))
      await this.#folder.replaceIndex(this.ownerKey, month, bytes);
  }

  async #load(): Promise<void> {
    try {
      for (const month of await this.#folder.indexedMonths(this.ownerKey)) {
        const json = parseJson((await this.#folder.readIndex(this.ownerKey, month)) ?? '');
        const { entries = [] } = indexFile.safeParse(json).data ?? {};
        this.#add(entries.map(({ id, stamp, summary }) => newEntry(id, stamp, this.#share(summary))));
      }
    } catch (error) {
      // An index file that cannot be read costs only the time to read its records.
      if (!(error instanceof VolumeError)) return;
      this.#loading = undefined;
      throw error;
    }
  }

  /** Resolves to the ids in the days whose names it read. */
  async #scan({ since = '', unchangedToo = false }): Promise<string[]> {
    const stamp = await this.#folder.folderStamp(this.ownerKey);
    if (stamp !== this.#stamp) {
      const days = await this.#folder.days(this.ownerKey);
      this.#days = new Map(days.map((day) => [day, this.#days.get(day) ?? NaN]));
    }
    const found: string[][] = [];
    const read: [day: string, stamp: number][] = [];
    // Until the owner's folder has settled, only new days are read. The others are read once, after that.
    const skipsKnown = stamp === this.#stamp || Number.isNaN(stamp);
    for (const [day, before] of this.#days) {
      if (day < since && skipsKnown && !Number.isNaN(before)) continue;
      const now = await this.#folder.folderStamp(this.ownerKey, day);
      if (now === before && !unchangedToo) continue;
      const ids = await this.#idsIn(day);
      found.push(ids ?? []);
      read.push([day, ids ? now : UNREAD]);
    }
    // Only now, so that a refresh beside this one never skips a day whose entries are not there yet.
    this.#add(found.flat().map((id) => newEntry(id)));
    for (const [day, now] of read) if (this.#days.has(day)) this.#days.set(day, now);
    this.#stamp = stamp;
    return found.flat();
  }

  async #idsIn(day: string): Promise<string[] | undefined> {
    try {
      return (await this.#folder.ids(this.ownerKey, day)).map(({ text }) => text);
    } catch (error) {
      if (error instanceof VolumeError) throw error;
      return undefined;
    }
  }

  #add(found: Entry[]): void {
    const fresh = found.filter(({ id }) => this.entries[this.indexAfter(id) - 1]?.id !== id);
    if (fresh.length > 0) this.#set([...fresh, ...this.entries].sort(newestFirst));
  }

  /** Where the entries that are older than this id start. */
  indexAfter(id: string): number {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.entries[middle]?.id ?? '') < id) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #set(entries: Entry[]): void {
    this.entries = entries;
    this.#uris = undefined;
    this.bytes = entries.reduce((sum, entry) => sum + bytesOf(entry), 0);
  }
}

export function newestFirst(a: { id: string }, b: { id: string }): number {
  return a.id > b.id ? -1 : Number(a.id < b.id);
}

function newEntry(id: string, stamp?: number, summary?: Summary): Entry {
  return { id, stamp, summary };
}

function bytesOf({ summary }: Entry): number {
  if (!summary) return 200;
  const { question, words, titles, uris } = summary;
  return 400 + 2 * (question.length + words.length) + 8 * (titles.length + uris.length);
}
