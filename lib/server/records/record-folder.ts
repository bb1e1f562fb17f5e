import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode } from '../../errors.ts';
import { readRegularFile, syncFolder, unlessMissing } from './files.ts';
import { dayOf, parseRecordId, type RecordId } from './record-id.ts';
import { Volume, VolumeError } from './volume.ts';

export const UNFINISHED_FOLDER = 'unfinished';
const INDEX_FOLDER = 'index';
const FILE_MODE = 0o640;
const FOLDER = { recursive: true, mode: 0o750 };
const OWNER_KEY = /^[\da-f]{12}$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
const INDEX_FILE = /^\d{4}-\d\d\.idx$/;
const UNFINISHED = /^[\da-f-]{36}\.part$/;
// Long enough that no replica is still writing it.
const ABANDONED_MS = 60 * 60_000;
const WRITE_MS = 10_000;
// Some file systems keep times to the second, so a second change within it would not show.
const SETTLED_MS = 2000;

/**
 * The files of records, as `OWNER/DAY/ID.json`, and of their index, as `OWNER/index/MONTH.idx`. It touches no file
 * that it did not name. Names come in falling order, so the newest is first.
 */
export class RecordFolder {
  readonly #volume = new Volume();
  readonly #root: string;
  readonly #unfinished: string;
  #inode: number | undefined;

  constructor(path: string) {
    this.#root = resolve(path);
    this.#unfinished = join(this.#root, UNFINISHED_FOLDER);
  }

  get isClosed(): boolean {
    return this.#volume.isClosed;
  }

  /** Whatever is under way, such as a sweep, fails at its next step. */
  close(): void {
    this.#volume.isClosed = true;
  }

  /** Throws if the volume is gone. Its bare mount point would pass for a folder with no records. */
  confirm(): Promise<void> {
    return this.#volume.run(() => this.#confirm());
  }

  /** Takes the steps of a write, and so throws if one could not succeed. */
  probe(): Promise<void> {
    const path = this.#newUnfinishedPath();
    return this.#writing(Buffer.from('\n'), (written) => link(written, path).then(() => rm(path)));
  }

  /** False if the record was there already. It is then left as it is. `announce` runs just before the file appears. */
  write(id: RecordId, bytes: Buffer, announce: () => void): Promise<boolean> {
    const path = this.#pathOf(id);
    const day = dirname(path);
    return this.#writing(bytes, async (written) => {
      let isNew = !(await unlessMissing(stat(path)));
      if (isNew) {
        await mkdir(day, FOLDER);
        announce();
        // A link, since a rename would replace a record that another replica has just written and audited.
        await link(written, path).catch((error: unknown) => {
          if (errorCode(error) !== 'EEXIST') throw error;
          isNew = false;
        });
      }
      for (const folder of [day, dirname(day), this.#root]) await syncFolder(folder);
      return isNew;
    });
  }

  read(id: RecordId): Promise<Buffer | undefined> {
    return this.#reading(() => readRegularFile(this.#pathOf(id)));
  }

  /** Another after the file was changed or replaced, and undefined if there is none. */
  async fileStamp(id: RecordId): Promise<number | undefined> {
    const file = await this.#reading(() => stat(this.#pathOf(id)));
    return file && file.mtimeMs + file.size;
  }

  /** Another after a name in the folder came or went. It is NaN, which equals nothing, while that cannot be told. */
  async folderStamp(...folder: string[]): Promise<number> {
    const changed = (await this.#reading(() => stat(join(this.#root, ...folder))))?.ctimeMs ?? 0;
    return Date.now() - changed > SETTLED_MS ? changed : NaN;
  }

  owners(): Promise<string[]> {
    return this.#namesIn(OWNER_KEY);
  }

  days(ownerKey: string): Promise<string[]> {
    return this.#namesIn(DAY, ownerKey);
  }

  async ids(ownerKey: string, day: string): Promise<RecordId[]> {
    return (await this.#namesIn(/\.json$/, ownerKey, day)).flatMap((name) => {
      const id = parseRecordId(basename(name, '.json'));
      return id && dayOf(id.time) === day ? { ...id, ownerKey } : [];
    });
  }

  async indexedMonths(ownerKey: string): Promise<string[]> {
    return (await this.#namesIn(INDEX_FILE, ownerKey, INDEX_FOLDER)).map((name) => basename(name, '.idx'));
  }

  readIndex(ownerKey: string, month: string): Promise<Buffer | undefined> {
    return this.#reading(() => readRegularFile(this.#indexPath(ownerKey, month)));
  }

  /** The old file goes first, so that a deleted record's text goes on a full volume too. The last writer wins. */
  async replaceIndex(ownerKey: string, month: string, bytes: Buffer | undefined): Promise<void> {
    const path = this.#indexPath(ownerKey, month);
    await this.#volume.run(() => rm(path, { force: true }));
    if (!bytes) return;
    await this.#writing(
      bytes,
      async (written) => {
        // Not recursive: that would bring back the folder of an owner who was deleted meanwhile.
        if (!(await unlessMissing(stat(dirname(path))))) await mkdir(dirname(path), FOLDER.mode);
        await rename(written, path);
      },
      { flush: false },
    );
  }

  delete(id: RecordId): Promise<void> {
    return this.#volume.run(() => rm(this.#pathOf(id), { force: true }));
  }

  deleteDayIfEmpty(ownerKey: string, day: string): Promise<void> {
    return this.#volume.run(() => rmdir(join(this.#root, ownerKey, day)).catch(() => undefined));
  }

  /** Deletes what a crash left in the middle of a write. */
  async deleteAbandoned(): Promise<void> {
    for (const name of await this.#namesIn(UNFINISHED, UNFINISHED_FOLDER)) {
      const path = join(this.#unfinished, name);
      await this.#reading(async () => {
        if ((await stat(path)).mtimeMs < Date.now() - ABANDONED_MS) await rm(path);
      });
    }
  }

  /** It is the folder that we first saw, or a volume that was mounted there since. A bare mount point is neither. */
  async #confirm(): Promise<void> {
    const root = await unlessMissing(stat(this.#root));
    // Not the device too, which a new mount of the same volume may change.
    this.#inode ??= root?.ino;
    if (!root || (root.ino !== this.#inode && root.dev === (await stat(dirname(this.#root))).dev))
      throw new VolumeError('its volume is gone');
    this.#inode = root.ino;
  }

  /** Writes the bytes to a file of their own, which `place` then gives its name. */
  #writing<T>(bytes: Buffer, place: (written: string) => Promise<T>, { flush = true } = {}): Promise<T> {
    return this.#volume.run(async () => {
      if (this.#inode === undefined) await mkdir(this.#root, FOLDER);
      await this.#confirm();
      await mkdir(this.#unfinished, FOLDER);
      const written = this.#newUnfinishedPath();
      try {
        await writeFile(written, bytes, { mode: FILE_MODE, flush });
        return await place(written);
      } finally {
        await rm(written, { force: true });
      }
    }, WRITE_MS);
  }

  #reading<T>(operation: () => Promise<T>): Promise<T | undefined> {
    return this.#volume.run(() => unlessMissing(operation()));
  }

  async #namesIn(pattern: RegExp, ...folder: string[]): Promise<string[]> {
    const names = (await this.#reading(() => readdir(join(this.#root, ...folder)))) ?? [];
    return names
      .filter((name) => pattern.test(name))
      .sort()
      .reverse();
  }

  #newUnfinishedPath(): string {
    return join(this.#unfinished, `${randomUUID()}.part`);
  }

  #pathOf({ ownerKey, time, text }: RecordId): string {
    return join(this.#root, ownerKey, dayOf(time), `${text}.json`);
  }

  #indexPath(ownerKey: string, month: string): string {
    return join(this.#root, ownerKey, INDEX_FOLDER, `${month}.idx`);
  }
}
