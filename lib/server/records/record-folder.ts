import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, readFile, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode } from '../../errors.ts';
import { parseRecordId, type RecordId } from './record-id.ts';

export const UNFINISHED_FOLDER = 'unfinished';
const FILE_MODE = 0o640;
const FOLDER_MODE = 0o750;
const OWNER_KEY = /^[\da-f]{12}$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
const UNFINISHED = /^[\da-f-]{36}\.part$/;
// Long enough that no replica is still writing it.
const ABANDONED_MS = 60 * 60_000;

/** The files of records, as `OWNER/DAY/ID.json`. It touches no file that it did not name. */
export class RecordFolder {
  readonly #root: string;
  readonly #unfinished: string;

  constructor(path: string) {
    this.#root = resolve(path);
    this.#unfinished = join(this.#root, UNFINISHED_FOLDER);
  }

  /** Takes the steps of a write, and so throws if one could not succeed. */
  async probe(): Promise<void> {
    const path = this.#newUnfinishedPath();
    await this.#writeOnce(path, Buffer.from('\n'));
    await rm(path);
  }

  /** False if the record was there already. It is then left as it is. */
  write(id: RecordId, bytes: Buffer): Promise<boolean> {
    return this.#writeOnce(this.#pathOf(id), bytes);
  }

  read(id: RecordId): Promise<Buffer | undefined> {
    return unlessMissing(readFile(this.#pathOf(id)));
  }

  /** One owner's records, newest first. Only the days that the caller gets to are read. */
  async *newestFirst(ownerKey: string, before?: RecordId): AsyncGenerator<RecordId> {
    for (const day of await namesIn(join(this.#root, ownerKey), DAY)) {
      if (before && day > dayOf(before.time)) continue;
      for await (const id of this.#idsIn(ownerKey, day)) if (!before || id.text < before.text) yield id;
    }
  }

  /** Resolves to the number of records deleted. A folder that fails is reported, and the others are still swept. */
  async deleteOlderThan(time: number, report: (error: unknown, folder: string) => void): Promise<number> {
    let deleted = 0;
    const sweepDay = async (ownerKey: string, day: string): Promise<void> => {
      for await (const id of this.#idsIn(ownerKey, day)) {
        if (id.time >= time) continue;
        await rm(this.#pathOf(id), { force: true });
        deleted++;
      }
    };
    for (const ownerKey of await namesIn(this.#root, OWNER_KEY)) {
      const days = await namesIn(join(this.#root, ownerKey), DAY).catch((error: unknown) =>
        report(error, ownerKey),
      );
      for (const day of days ?? []) {
        if (day > dayOf(time)) continue;
        await sweepDay(ownerKey, day).catch((error: unknown) => report(error, join(ownerKey, day)));
        // This fails, as it should, while the folder holds anything.
        await rmdir(join(this.#root, ownerKey, day)).catch(() => undefined);
      }
    }
    return deleted;
  }

  /** Deletes what a crash left in the middle of a write. */
  async deleteAbandoned(): Promise<void> {
    for (const name of await namesIn(this.#unfinished, UNFINISHED)) {
      const path = join(this.#unfinished, name);
      const file = await unlessMissing(stat(path));
      if (file && file.mtimeMs < Date.now() - ABANDONED_MS) await rm(path, { force: true });
    }
  }

  async *#idsIn(ownerKey: string, day: string): AsyncGenerator<RecordId> {
    for (const name of await namesIn(join(this.#root, ownerKey, day), /\.json$/)) {
      const id = parseRecordId(basename(name, '.json'));
      if (id) yield id;
    }
  }

  // A link, since a rename would replace a record that another replica has just written and audited.
  async #writeOnce(path: string, bytes: Buffer): Promise<boolean> {
    const unfinished = this.#newUnfinishedPath();
    for (const folder of [this.#unfinished, dirname(path)])
      await mkdir(folder, { recursive: true, mode: FOLDER_MODE });
    try {
      await writeFile(unfinished, bytes, { mode: FILE_MODE, flush: true });
      await link(unfinished, path);
      return true;
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return false;
      throw error;
    } finally {
      await rm(unfinished, { force: true });
    }
  }

  #newUnfinishedPath(): string {
    return join(this.#unfinished, `${randomUUID()}.part`);
  }

  #pathOf({ ownerKey, time, text }: RecordId): string {
    return join(this.#root, ownerKey, dayOf(time), `${text}.json`);
  }
}

function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** In falling order. */
async function namesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const names = (await unlessMissing(readdir(folder))) ?? [];
  return names
    .filter((name) => pattern.test(name))
    .sort()
    .reverse();
}

function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  });
}
