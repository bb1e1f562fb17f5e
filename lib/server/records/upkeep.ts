// What keeps RECORDS_DIR in order while nobody asks: the hourly sweep, and the watch on whether it can be written.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../../errors.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { RecordIndex } from './index/record-index.ts';
import type { RecordFolder } from './record-folder.ts';
import { dayOf } from './record-id.ts';
import { faultOf, VolumeError } from './volume.ts';

const SWEEP_EVERY_MS = 60 * 60_000;
const PROBE_EVERY_MS = 10_000;
const START_MS = 1000;
const DAY_MS = 24 * 60 * 60_000;

export class Upkeep {
  readonly #folder: RecordFolder;
  readonly #index: RecordIndex;
  readonly #days: number;
  readonly #telemetry: Pick<Telemetry, 'log' | 'metrics'>;
  #timers: NodeJS.Timeout[] = [];
  /** Why the last write failed, if it did. */
  #cause: string | undefined;
  /** It is due again if the volume failed in it. */
  #sweepIs: 'due' | 'running' | 'done' = 'due';

  constructor(
    folder: RecordFolder,
    index: RecordIndex,
    days: number,
    telemetry: Pick<Telemetry, 'log' | 'metrics'>,
  ) {
    this.#folder = folder;
    this.#index = index;
    this.#days = days;
    this.#telemetry = telemetry;
  }

  /** Throws only if the folder is plainly misconfigured. A volume that is full, read-only or silent may recover. */
  async start(): Promise<void> {
    this.#telemetry.metrics.recordsWritable(false);
    const probing = this.#folder.probe();
    await Promise.race([probing, sleep(START_MS, undefined, { ref: false })]).catch((error: unknown) => {
      const { cause, fix, misconfigured } = faultOf(error);
      if (misconfigured) throw new UsageError(`RECORDS_DIR cannot be written: ${cause}. ${fix}`);
    });
    this.#timers = [
      setInterval(() => this.#sweep(), SWEEP_EVERY_MS).unref(),
      setInterval(() => this.#recover(), PROBE_EVERY_MS).unref(),
    ];
    void this.#watch(probing);
    this.#sweep();
  }

  stop(): void {
    for (const timer of this.#timers) clearInterval(timer);
    this.#folder.close();
  }

  /** Takes note of how a write ended. Only a change is logged. */
  wrote(error?: unknown): void {
    const { log, metrics } = this.#telemetry;
    const fault = error === undefined ? undefined : faultOf(error);
    metrics.recordsWritable(!fault);
    if (fault?.cause === this.#cause || this.#folder.isClosed) return;
    this.#cause = fault?.cause;
    if (fault) log.error(`RECORDS_DIR cannot be written: ${fault.cause}. No records are saved. ${fault.fix}`);
    else log.info('RECORDS_DIR can be written again');
  }

  #watch(writing: Promise<void>): Promise<void> {
    return writing.then(
      () => this.wrote(),
      (error: unknown) => this.wrote(error),
    );
  }

  #recover(): void {
    if (this.#cause) void this.#watch(this.#folder.probe());
    else if (this.#sweepIs === 'due') this.#sweep();
  }

  #sweep(): void {
    if (this.#sweepIs === 'running') return;
    this.#sweepIs = 'running';
    this.#sweepOnce().then(
      () => (this.#sweepIs = 'done'),
      (error: unknown) => {
        this.#sweepIs = 'due';
        this.#report(error);
      },
    );
  }

  async #sweepOnce(): Promise<void> {
    await this.#folder.confirm();
    await this.#within(undefined, () => this.#folder.deleteAbandoned());
    const owners = await this.#folder.owners();
    if (this.#days > 0) await this.#deleteOlderThan(Date.now() - this.#days * DAY_MS, owners);
    // The room that was freed may be all that a full volume lacked.
    if (this.#cause) await this.#watch(this.#folder.probe());
    this.#index.keepOnly(owners);
    for (const ownerKey of owners) await this.#within(ownerKey, () => this.#reindex(ownerKey));
    this.#index.isBuilt = true;
    this.#telemetry.log.debug({ owners: owners.length }, 'the records are indexed');
  }

  async #deleteOlderThan(time: number, owners: string[]): Promise<void> {
    let deleted = 0;
    const sweepDay = async (ownerKey: string, day: string): Promise<void> => {
      for (const id of await this.#folder.ids(ownerKey, day)) {
        if (id.time >= time) continue;
        await this.#folder.delete(id);
        deleted++;
      }
      await this.#folder.deleteDayIfEmpty(ownerKey, day);
    };
    for (const ownerKey of owners) {
      for (const day of (await this.#within(ownerKey, () => this.#folder.days(ownerKey))) ?? [])
        if (day <= dayOf(time)) await this.#within(join(ownerKey, day), () => sweepDay(ownerKey, day));
    }
    if (deleted)
      this.#telemetry.log.info({ deleted }, 'deleted the records that are older than RECORDS_DAYS');
  }

  async #reindex(ownerKey: string): Promise<void> {
    const shelf = await this.#index.prunedShelf(ownerKey);
    if (shelf.isPartial) this.#report(new Error('the folder of a day cannot be read'), ownerKey);
    for (const entry of shelf.entries)
      if (!entry.summary) await this.#within(ownerKey, () => this.#index.update(shelf, entry));
    // Why nothing can be written is logged once, and not for each owner.
    await shelf.store().catch((error: unknown) => {
      if (!this.#cause) throw error;
    });
  }

  /** A folder that fails is reported, and the others are still swept. */
  async #within<T>(folder: string | undefined, work: () => Promise<T>): Promise<T | void> {
    return work().catch((error: unknown) => {
      if (error instanceof VolumeError) throw error;
      this.#report(error, folder);
    });
  }

  #report(error: unknown, folder?: string): void {
    if (this.#folder.isClosed) return;
    this.#telemetry.log.error({ cause: faultOf(error).cause, folder }, 'RECORDS_DIR could not be swept');
  }
}
