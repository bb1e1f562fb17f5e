import { setTimeout as sleep } from 'node:timers/promises';
import type { AnswerRecord, RecordList, WholeAnswer } from '../../contract/record.ts';
import { errorCode, errorMessage, UsageError } from '../../errors.ts';
import { VERSION } from '../../product.ts';
import type { Caller } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import { InFlight } from '../in-flight.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { fromBytes, type RecordFile, toFile } from './record-file.ts';
import { RecordFolder } from './record-folder.ts';
import { isSameOwner, ownerKeyOf, type RecordId, recordIdFor } from './record-id.ts';
import { startSweeping } from './sweep.ts';

const PAGE_SIZE = 20;
// A network volume that hangs must not hold an answer back.
const SAVE_TIMEOUT_MS = 10_000;
const STEP_MS = 100;

type RecordSettings = Pick<Settings, 'RECORDS_DIR' | 'RECORDS_DAYS' | 'RECORDS_READER_ROLES'>;

/** Tells one answer from every other, on any replica. */
interface Origin {
  id: string;
  answeredAt: string;
  topK: number;
}

export interface SavedRecord {
  id: string;
  sha256: string;
}

/** Undefined while RECORDS_DIR is unset. Throws if the folder cannot be written. */
export async function openRecords(
  settings: RecordSettings,
  telemetry: Pick<Telemetry, 'log' | 'metrics'>,
): Promise<Records | undefined> {
  if (settings.RECORDS_DIR === undefined) return undefined;
  const folder = new RecordFolder(settings.RECORDS_DIR);
  await folder.probe().catch((error: unknown) => {
    throw new UsageError(
      `RECORDS_DIR cannot be written (${errorCode(error) ?? errorMessage(error)}). Name a folder that this user may write to, on a file system that has hard links.`,
    );
  });
  return new Records(folder, settings, telemetry);
}

/** The answers that callers were given, kept for good, and who may open them. */
export class Records {
  readonly close: () => void;
  readonly #folder: RecordFolder;
  readonly #saving = new InFlight();
  readonly #readerRoles: string[];
  readonly #telemetry: Pick<Telemetry, 'log' | 'metrics'>;

  constructor(folder: RecordFolder, settings: RecordSettings, telemetry: Pick<Telemetry, 'log' | 'metrics'>) {
    this.#folder = folder;
    this.#readerRoles = settings.RECORDS_READER_ROLES ?? [];
    this.#telemetry = telemetry;
    this.close = startSweeping(folder, settings.RECORDS_DAYS, telemetry.log);
  }

  /** Undefined if the save failed, which is logged and counted. An answer that has a record keeps that one. */
  async save(
    kind: 'answer' | 'passages',
    answer: WholeAnswer,
    origin: Origin,
    { caller, requestId }: { caller: Caller; requestId: string },
  ): Promise<SavedRecord | undefined> {
    const { user, username, issuer, role } = caller;
    const id = recordIdFor(caller, origin.id, Date.parse(origin.answeredAt));
    const record: AnswerRecord = {
      v: 2,
      id: id.text,
      kind,
      time: origin.answeredAt,
      request_id: requestId,
      asked_by: { user, username, issuer, role },
      top_k: origin.topK,
      sidecar_version: VERSION,
      ...answer,
    };
    try {
      return { id: id.text, sha256: await this.#saving.track(withinTime(this.#write(id, toFile(record)))) };
    } catch (error) {
      const cause = errorCode(error) ?? errorMessage(error);
      this.#telemetry.log.error(
        { request_id: requestId, cause },
        'a record could not be saved; check RECORDS_DIR',
      );
      this.#telemetry.metrics.record('failed');
      return undefined;
    }
  }

  /** Waits for the saves that are running now. */
  saved(): Promise<void> {
    return this.#saving.settled();
  }

  /** Someone else's record is `unknown`, whole or damaged. */
  async open(id: RecordId, caller: Caller): Promise<RecordFile | 'unknown' | 'damaged'> {
    const isReader = this.isReader(caller);
    if (!isReader && !(caller.named && ownerKeyOf(caller) === id.ownerKey)) return 'unknown';
    const bytes = await this.#folder.read(id);
    if (!bytes) return 'unknown';
    const file = fromBytes(bytes, id.text);
    if (!file) return 'damaged';
    // The owner's key is a short hash, so the record has the last word.
    return isReader || isSameOwner(file.record.asked_by, caller) ? file : 'unknown';
  }

  /** One page of the caller's own records. */
  async list(caller: Caller, before?: RecordId): Promise<RecordList> {
    const records: RecordList['records'] = [];
    if (!caller.named) return { records };
    for await (const id of this.#folder.newestFirst(ownerKeyOf(caller), before)) {
      if (records.length === PAGE_SIZE) return { records, next: records.at(-1)?.id };
      const file = await this.open(id, caller).catch(() => 'damaged' as const);
      if (file === 'unknown') continue;
      const question = file === 'damaged' ? undefined : file.record.question;
      records.push({ id: id.text, time: new Date(id.time).toISOString(), question });
    }
    return { records };
  }

  isReader({ role = '' }: Caller): boolean {
    return this.#readerRoles.includes(role.toLowerCase());
  }

  /** Resolves to the hash of what is stored, which another call or replica may have written first. */
  async #write(id: RecordId, file: RecordFile): Promise<string> {
    if (await this.#folder.write(id, file.bytes)) {
      this.#telemetry.metrics.record('saved');
      return file.sha256;
    }
    const bytes = await this.#folder.read(id);
    const first = bytes && fromBytes(bytes, id.text);
    if (!first) throw new Error('its file is there already, and is damaged');
    return first.sha256;
  }
}

async function withinTime<T>(work: Promise<T>): Promise<T> {
  const finished = new AbortController();
  const tooLate = waitInSteps(SAVE_TIMEOUT_MS, finished.signal).then(() => {
    throw new Error(`the folder did not answer within ${SAVE_TIMEOUT_MS / 1000} s`);
  });
  try {
    return await Promise.race([work, tooLate]);
  } finally {
    finished.abort();
  }
}

/** A pause of this process, such as for another caller's huge reply, uses up one step and not the whole time. */
async function waitInSteps(ms: number, signal: AbortSignal): Promise<void> {
  for (let waited = 0; waited < ms; waited += STEP_MS) await sleep(STEP_MS, undefined, { signal });
}
