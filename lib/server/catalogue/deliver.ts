// From the backend's answer to what a caller gets: the result, its record, and the citations behind it.
import type { SearchResult } from '../../contract/result.ts';
import type { WholeAnswer } from '../../contract/record.ts';
import { type Evidence, examine } from '../../evidence/index.ts';
import type { Answer } from '../questions/answer.ts';
import type { SavedRecord } from '../records/records.ts';
import type { Context } from './definitions.ts';

export interface Delivery extends Omit<Evidence, 'whole'> {
  record?: SavedRecord;
}

// Repeating a kept answer is not limited, so it must be cheap. An entry goes when its answer does.
// A promise, so that calls which joined the question share the work too, while its record is being saved.
const delivered = new WeakMap<Answer, Promise<Delivery>>();

export async function deliver(answer: Answer, context: Context): Promise<Delivery> {
  const begun = delivered.get(answer);
  const earlier = begun && (await begun);
  if (earlier && lacksNothing(earlier, context)) {
    await restoreCitations(earlier, context);
    return earlier;
  }
  const delivery = prepare(answer, context, earlier?.record);
  delivered.set(answer, delivery);
  return delivery;
}

async function prepare(answer: Answer, context: Context, saved: SavedRecord | undefined): Promise<Delivery> {
  const { maxChars, wantsDisplay, records, caller } = context;
  const { whole, ...evidence } = examine({
    kind: 'answer',
    question: answer.origin.question,
    reply: answer,
    maxChars,
    wantsDisplay,
    wantsWhole: !saved && records !== undefined && caller.named,
  });
  context.citations.put(caller.id, evidence.wholeTexts);
  return { ...evidence, record: whole ? await saveRecord(whole, answer, context) : saved };
}

/** The result with the link to its record, or with the reason why it has none. */
export function withRecord(
  { result, record }: Delivery,
  { records, caller, publicUrl }: Context,
): SearchResult {
  if (!records) return result;
  if (record) return { ...result, record_id: record.id, record_url: `${publicUrl}/records/${record.id}` };
  const message = caller.named
    ? 'No record of this answer could be saved. Tell the user; the operator should check RECORDS_DIR.'
    : 'No record of this answer was saved, because records belong to a named user and this caller is none. Tell the user.';
  return { ...result, notices: [...(result.notices ?? []), { code: 'not_recorded', message }] };
}

function lacksNothing({ display, record }: Delivery, { wantsDisplay, records, caller }: Context): boolean {
  const wantsRecord = records !== undefined && caller.named;
  return (display !== undefined || !wantsDisplay) && (record !== undefined || !wantsRecord);
}

/** The caller's later answers may have pushed these out, and we tell them to search again when that happens. */
async function restoreCitations({ wholeTexts }: Delivery, { citations, caller }: Context): Promise<void> {
  const found = await Promise.all(wholeTexts.map(([uri]) => citations.get(caller.id, uri)));
  if (found.includes(undefined)) citations.put(caller.id, wholeTexts);
}

async function saveRecord(
  whole: WholeAnswer,
  { origin }: Answer,
  { records, caller, requestId }: Context,
): Promise<SavedRecord | undefined> {
  return records?.save(whole, origin, caller, requestId);
}
