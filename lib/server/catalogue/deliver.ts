// From the backend's answer to what a caller gets: the result, its record, and the citations behind it.
import type { Display } from '../../contract/display.ts';
import type { SearchResult } from '../../contract/result.ts';
import { displayOfRecord, displayOfResult } from '../../evidence/result/display/display.ts';
import { examine, type Examined } from '../../evidence/result/examine.ts';
import { reshape, type Reshaped } from '../../evidence/result/reshape.ts';
import { wholeAnswer } from '../../evidence/result/whole-answer.ts';
import type { Answer } from '../questions/answer.ts';
import type { SavedRecord } from '../records/records.ts';
import { countVerdicts, type VerdictCounts } from './audited-findings.ts';
import type { Context } from './definitions.ts';

export interface Delivery extends Pick<Reshaped, 'result' | 'wholeTexts'> {
  verdicts: VerdictCounts;
  display?: Display;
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

/** Not async: `examined` can be many times the size of the reply, and must be freed before the wait for the disk. */
function prepare(answer: Answer, context: Context, saved: SavedRecord | undefined): Promise<Delivery> {
  const examined = examine(answer.origin.question, answer);
  const { result, wholeTexts } = reshape(examined, context.maxChars);
  context.citations.put(context.caller.id, wholeTexts);
  const verdicts = countVerdicts(examined.checked.statements);
  const display = context.wantsDisplay ? displayOfResult(examined, result) : undefined;
  const saving = saved ? Promise.resolve(saved) : saveRecord(examined, answer, context);
  return saving.then((record) => ({ result, wholeTexts, verdicts, display, record }));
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
  examined: Examined,
  { origin }: Answer,
  { records, caller, requestId }: Context,
): Promise<SavedRecord | undefined> {
  if (!records || !caller.named) return undefined;
  return records.save(
    { ...wholeAnswer(examined), display: displayOfRecord(examined) },
    origin,
    caller,
    requestId,
  );
}
