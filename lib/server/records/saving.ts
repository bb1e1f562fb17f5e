import type { AnswerRecord, DraftQuestion, WholeAnswer } from '../../contract/record.ts';
import { wholeTextOf } from '../../evidence/index.ts';
import { VERSION } from '../../product.ts';
import type { Call } from '../call.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Passage } from './index/find-passages.ts';
import type { RecordIndex } from './index/record-index.ts';
import { readRecord, toFile } from './record-file.ts';
import type { RecordFolder } from './record-folder.ts';
import { endOfId, ownerKeyOf, type RecordId, recordIdFor } from './record-id.ts';
import type { Upkeep } from './upkeep.ts';
import { faultOf } from './volume.ts';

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

/** A save that fails is logged and counted, and gives undefined. */
export interface Saving {
  /** An answer that has a record keeps that one. */
  save(
    kind: 'answer' | 'passages',
    whole: WholeAnswer,
    origin: Origin,
    call: Call,
  ): Promise<SavedRecord | undefined>;
  /** A draft with the same title, text, passages and findings as an earlier one keeps that record. */
  saveDraft(whole: WholeAnswer, passages: Passage[], call: Call): Promise<SavedRecord | undefined>;
}

/** A save failed, and the volume is not at fault. */
class Unsaved extends Error {}

export function createSaving(
  folder: RecordFolder,
  index: RecordIndex,
  upkeep: Upkeep,
  { audit, log, metrics }: Telemetry,
): Saving {
  const draftsUnderWay = new Map<string, Promise<SavedRecord | undefined>>();

  /** Resolves to what is stored, which another call or replica may have written first. */
  async function write(
    id: RecordId,
    content: Content,
    { caller, requestId, address }: Call,
  ): Promise<SavedRecord> {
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
      if (!audit.record({ event: 'save', outcome: 'ok', caller, requestId, address, record }))
        throw new Unsaved('the audit log cannot be written');
    };
    if (await folder.write(id, bytes, announce)) {
      metrics.record('saved');
      upkeep.wrote();
      return record;
    }
    const first = await readRecord(folder, id);
    if (typeof first === 'string') throw new Unsaved('its file is there already, and is damaged');
    return { id: id.text, sha256: first.sha256 };
  }

  /** A draft's id ends in the hash of its essence, so an earlier one is found by its name. */
  async function writeDraft(essence: string, draft: Content, call: Call): Promise<SavedRecord> {
    const shelf = await index.shelf(ownerKeyOf(call.caller));
    const end = endOfId(essence);
    for (const entry of shelf.entries.filter(({ id }) => id.endsWith(end))) {
      const earlier = await readRecord(folder, shelf.idOf(entry));
      if (typeof earlier !== 'string') return { id: entry.id, sha256: earlier.sha256 };
    }
    return write(recordIdFor(call.caller, essence, Date.now()), draft, call);
  }

  function reported(saving: Promise<SavedRecord>, { requestId }: Call): Promise<SavedRecord | undefined> {
    return saving.catch((error: unknown) => {
      log.error({ request_id: requestId, cause: faultOf(error).cause }, 'a record could not be saved');
      metrics.record('failed');
      if (!(error instanceof Unsaved)) upkeep.wrote(error);
      return undefined;
    });
  }

  return {
    save(kind, whole, origin, call) {
      const id = recordIdFor(call.caller, origin.id, Date.parse(origin.answeredAt));
      return reported(write(id, { kind, top_k: origin.topK, ...whole }, call), call);
    },

    saveDraft(whole, passages, call) {
      const { question, answer, sources, statements, warnings, notices } = whole;
      const texts = sources.map((source) => [source.uri, wholeTextOf(source)]);
      const essence = JSON.stringify([
        ownerKeyOf(call.caller),
        question,
        answer,
        texts,
        statements,
        warnings,
        notices,
      ]);
      const draft: Content = { kind: 'draft', ...whole, ...historyOf(passages) };
      const saving =
        draftsUnderWay.get(essence) ??
        reported(writeDraft(essence, draft, call), call).finally(() => draftsUnderWay.delete(essence));
      draftsUnderWay.set(essence, saving);
      return saving;
    },
  };
}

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
