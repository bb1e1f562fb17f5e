import type { Notice } from '../../contract/notice.ts';
import type { Call } from '../call.ts';
import type { SavedRecord } from '../records/records.ts';
import type { Services } from './services.ts';

/** The link to the record that was saved, or a notice that says why none was. With records off, it has neither. */
export function recordLink(
  saved: SavedRecord | undefined,
  { caller, publicUrl }: Call,
  { records }: Services,
): { record_id?: string; record_url?: string; notice?: Notice } {
  if (!records) return {};
  if (saved) return { record_id: saved.id, record_url: `${publicUrl}/records/${saved.id}` };
  const message = caller.named
    ? 'No record of this could be saved. Tell the user; the operator should check RECORDS_DIR.'
    : 'No record of this was saved, because records belong to a named user and this caller is none. Tell the user.';
  return { notice: { code: 'not_recorded', message } };
}
