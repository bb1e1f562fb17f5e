import type { AnswerRecord, DraftQuestion, RecordList, WholeAnswer } from '../../contract/record.ts';
import { wholeTextOf } from '../../evidence/index.ts';
import { VERSION } from '../../product.ts';
import type { Call } from '../call.ts';
import type { Caller } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { isOwn, isReader, type Roles } from './access.ts';
import { findPage } from './index/find-page.ts';
import { findPassages, type Passage, type Sought } from './index/find-passages.ts';
import { RecordIndex } from './index/record-index.ts';
import { auditorScope, ownScope, recentDay } from './index/scopes.ts';
import type { Filter } from './index/summary.ts';
import { fromBytes, type RecordFile, toFile } from './record-file.ts';
import { RecordFolder } from './record-folder.ts';
import { endOfId, ownerKeyOf, type RecordId, recordIdFor } from './record-id.ts';
import { Upkeep } from './upkeep.ts';
import { faultOf } from './volume.ts';

type RecordSettings = Roles & Pick<Settings, 'RECORDS_DIR' | 'RECORDS_DAYS'>;
type Reporting = Pick<Telemetry, 'log' | 'metrics' | 'audit'>;
type Asking = Pick<Call, 'caller' | 'requestId' | 'address'>;
type Content = WholeAnswer & Pick<AnswerRecord, 'kind' | 'top_k' | 'questions' | 'retrieved'>;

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

/** Undefined while RECORDS_DIR is unset. Throws if the folder is plainly misconfigured. */
export async function openRecords(
  settings: RecordSettings,
  telemetry: Reporting,
): Promise<Records | undefined> {
  if (settings.RECORDS_DIR === undefined) return undefined;
  const folder = new RecordFolder(settings.RECORDS_DIR);
  const index = new RecordIndex(folder);
  const upkeep = new Upkeep(folder, index, settings.RECORDS_DAYS, telemetry);
  await upkeep.start();
  return new Records(folder, index, upkeep, settings, telemetry);
}

/** The answers, passages and drafts of each user, kept for good. A save that fails is logged, and gives undefined. */
export class Records {
  readonly #folder: RecordFolder;
  readonly #index: RecordIndex;
  readonly #upkeep: Upkeep;
  readonly #roles: Roles;
  readonly #telemetry: Reporting;
  readonly #savingDrafts = new Map<string, Promise<SavedRecord | undefined>>();

  constructor(folder: RecordFolder, index: RecordIndex, upkeep: Upkeep, roles: Roles, telemetry: Reporting) {
    this.#folder = folder;
    this.#index = index;
    this.#upkeep = upkeep;
    this.#roles = roles;
    this.#telemetry = telemetry;
  }

  close(): void {
    this.#upkeep.stop();
  }

  /** An answer that has a record keeps that one. */
  save(
    kind: 'answer' | 'passages',
    whole: WholeAnswer,
    origin: Origin,
    call: Asking,
  ): Promise<SavedRecord | undefined> {
    const id = recordIdFor(call.caller, origin.id, Date.parse(origin.answeredAt));
    return this.#reported(this.#write(id, { kind, top_k: origin.topK, ...whole }, call), call);
  }

  /** A draft with the same title, text, passages and findings as an earlier one keeps that record. */
  saveDraft(whole: WholeAnswer, passages: Passage[], call: Asking): Promise<SavedRecord | undefined> {
    const { question, answer, sources, statements, warnings, notices } = whole;
    const texts = sources.map((source) => [source.uri, wholeTextOf(source)]);
    const content = JSON.stringify([
      ownerKeyOf(call.caller),
      question,
      answer,
      texts,
      statements,
      warnings,
      notices,
    ]);
    const saving =
      this.#savingDrafts.get(content) ??
      this.#reported(
        this.#writeDraft(content, { kind: 'draft', ...whole, ...historyOf(passages) }, call),
        call,
      ).finally(() => this.#savingDrafts.delete(content));
    this.#savingDrafts.set(content, saving);
    return saving;
  }

  /** Someone else's record is `unknown`, whole or damaged. */
  async open(id: RecordId, caller: Caller): Promise<RecordFile | 'unknown' | 'damaged'> {
    const file = await (isReader(caller, this.#roles) ? this.#read(id) : this.#readOwn(id, caller));
    if (file === 'unknown') await this.#folder.confirm();
    return file;
  }

  /** One page of the caller's own records, or else of those of `user`: a name, an id, or `*`. */
  async list(
    caller: Caller,
    { user, before, ...filter }: Filter & { user?: string; before?: RecordId },
  ): Promise<RecordList> {
    await this.#folder.confirm();
    const scope = user ? auditorScope(this.#index, this.#folder, user) : ownScope(this.#index, caller);
    return findPage(this.#index, scope, filter, before);
  }

  /** Puts in the passages that the caller's own records hold. Throws if not all of those could be looked at. */
  async findPassages(sought: Sought, caller: Caller): Promise<void> {
    if (!caller.named || sought.size === 0) return;
    const read = async (id: RecordId) => {
      const file = await this.#readOwn(id, caller);
      return typeof file === 'string' ? undefined : file.record;
    };
    const lookSince = async (day?: string) =>
      findPassages(sought, await this.#index.shelf(ownerKeyOf(caller), day), this.#index, read);
    await lookSince(recentDay());
    if (![...sought.values()].includes(undefined)) return;
    // Before a URI is called unknown: its record may have been put back by hand.
    await this.#folder.confirm();
    if (!(await lookSince())) throw new Error("one of the caller's files or folders cannot be read");
  }

  async #read(id: RecordId): Promise<RecordFile | 'unknown' | 'damaged'> {
    const bytes = await this.#folder.read(id);
    return bytes ? (fromBytes(bytes, id.text) ?? 'damaged') : 'unknown';
  }

  async #readOwn(id: RecordId, caller: Caller): Promise<RecordFile | 'unknown' | 'damaged'> {
    const file = caller.named ? await this.#read({ ...id, ownerKey: ownerKeyOf(caller) }) : 'unknown';
    return typeof file === 'string' || isOwn(file.record.asked_by, caller) ? file : 'unknown';
  }

  /** A draft's id ends in the hash of its content, so an earlier one is found by its name. */
  async #writeDraft(content: string, draft: Content, call: Asking): Promise<SavedRecord> {
    const shelf = await this.#index.shelf(ownerKeyOf(call.caller));
    const end = endOfId(content);
    for (const entry of shelf.entries.filter(({ id }) => id.endsWith(end))) {
      const earlier = await this.#read(shelf.idOf(entry));
      if (typeof earlier !== 'string') return { id: entry.id, sha256: earlier.sha256 };
    }
    return this.#write(recordIdFor(call.caller, content, Date.now()), draft, call);
  }

  /** Resolves to what is stored, which another call or replica may have written first. */
  async #write(id: RecordId, content: Content, { caller, requestId, address }: Asking): Promise<SavedRecord> {
    const { user, username, issuer, role } = caller;
    const { bytes, sha256 } = toFile({
      v: 2,
      id: id.text,
      time: new Date(id.time).toISOString(),
      request_id: requestId,
      asked_by: { user, username, issuer, role },
      sidecar_version: VERSION,
      ...content,
    });
    const record = { id: id.text, sha256 };
    // Before the file appears, so that neither a crash nor a save that ends late leaves a record without its line.
    const announce = (): void => {
      if (!this.#telemetry.audit.record({ event: 'save', outcome: 'ok', caller, requestId, address, record }))
        throw new Unsaved('the audit log cannot be written');
    };
    if (await this.#folder.write(id, bytes, announce)) {
      this.#telemetry.metrics.record('saved');
      this.#upkeep.wrote();
      return record;
    }
    const first = await this.#read(id);
    if (typeof first === 'string') throw new Unsaved('its file is there already, and is damaged');
    return { id: id.text, sha256: first.sha256 };
  }

  #reported(saving: Promise<SavedRecord>, { requestId }: Asking): Promise<SavedRecord | undefined> {
    return saving.catch((error: unknown) => {
      this.#telemetry.log.error(
        { request_id: requestId, cause: faultOf(error).cause },
        'a record could not be saved',
      );
      this.#telemetry.metrics.record('failed');
      if (!(error instanceof Unsaved)) this.#upkeep.wrote(error);
      return undefined;
    });
  }
}

/** A save failed, and the volume is not at fault. */
class Unsaved extends Error {}

/** When and by which questions a draft's passages were found. */
function historyOf(passages: Passage[]): Pick<AnswerRecord, 'questions' | 'retrieved'> {
  const questions = new Map<string, DraftQuestion>();
  for (const [i, { foundBy }] of passages.entries()) {
    if (!foundBy) continue;
    const { question, top_k } = foundBy;
    const key = `${top_k} ${question}`;
    questions.set(key, { question, top_k, sources: [...(questions.get(key)?.sources ?? []), i + 1] });
  }
  const now = new Date().toISOString();
  return { questions: [...questions.values()], retrieved: passages.map(({ retrieved = now }) => retrieved) };
}
