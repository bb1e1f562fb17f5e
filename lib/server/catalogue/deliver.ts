// From the backend's answer to what a caller gets: the result, its record, and the citations behind it.
import type { SearchResult } from '../../contract/result.ts';
import type { Evidence } from '../../evidence/index.ts';
import type { Call } from '../call.ts';
import type { Answer } from '../questions/answer.ts';
import type { SavedRecord } from '../records/records.ts';
import type { Services } from './services.ts';

export interface Delivery extends Omit<Evidence, 'whole'> {
  record?: SavedRecord;
}

// Repeating a kept answer is not limited, so it must be cheap. An entry goes when its answer does.
// A promise, so that calls which joined the question share the work too, while its record is being saved.
const delivered = new WeakMap<Answer, Promise<Delivery>>();

export async function deliver(answer: Answer, call: Call, services: Services): Promise<Delivery> {
  const begun = delivered.get(answer);
  const earlier = begun && (await begun);
  if (earlier && lacksNothing(earlier, call, services)) {
    await restoreCitations(earlier, answer, call, services);
    return earlier;
  }
  const delivery = prepare(answer, call, services, earlier?.record);
  delivered.set(answer, delivery);
  return delivery;
}

async function prepare(
  answer: Answer,
  call: Call,
  services: Services,
  saved: SavedRecord | undefined,
): Promise<Delivery> {
  const { caller, wantsDisplay } = call;
  const { settings, checks, citations, records } = services;
  const { whole, ...evidence } = await checks.examine(
    {
      kind: 'answer',
      question: answer.origin.question,
      reply: answer,
      maxChars: settings.RESULT_MAX_CHARS,
      wantsDisplay,
      wantsWhole: !saved && records !== undefined && caller.named,
    },
    caller.id,
  );
  citations.put(caller, evidence.wholeTexts, answer.origin.answeredAt);
  return {
    ...evidence,
    record: whole ? await records?.save('answer', whole, answer.origin, call) : saved,
  };
}

/** The result with the link to its record, or with the reason why it has none. */
export function withRecord(
  { result, record }: Delivery,
  { caller, publicUrl }: Call,
  { records }: Services,
): SearchResult {
  if (!records) return result;
  if (record) return { ...result, record_id: record.id, record_url: `${publicUrl}/records/${record.id}` };
  const message = caller.named
    ? 'No record of this answer could be saved. Tell the user; the operator should check RECORDS_DIR.'
    : 'No record of this answer was saved, because records belong to a named user and this caller is none. Tell the user.';
  return { ...result, notices: [...(result.notices ?? []), { code: 'not_recorded', message }] };
}

function lacksNothing(
  { display, record }: Delivery,
  { wantsDisplay, caller }: Call,
  { records }: Services,
): boolean {
  const wantsRecord = records !== undefined && caller.named;
  return (display !== undefined || !wantsDisplay) && (record !== undefined || !wantsRecord);
}

/** The caller's later answers may have pushed these out, and we tell them to search again when that happens. */
async function restoreCitations(
  { wholeTexts }: Delivery,
  { origin }: Answer,
  { caller }: Call,
  { citations }: Services,
): Promise<void> {
  const found = await Promise.all(wholeTexts.map(([uri]) => citations.get(caller, uri)));
  if (found.includes(undefined)) citations.put(caller, wholeTexts, origin.answeredAt);
}
