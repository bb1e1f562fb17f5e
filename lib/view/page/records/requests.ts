import type { Changes } from '../../../contract/changes.ts';
import type { AnswerRecord, RecordList } from '../../../contract/record.ts';
import { type Filters, queryOf } from '../place.tsx';
import { type Attempt, readJson, request } from '../request.ts';

export interface OpenRecord {
  record: AnswerRecord;
  /** Of the stored bytes, as the audit log has it. */
  sha256: string | undefined;
}

export async function listRecords(filters: Filters, call: Attempt): Promise<RecordList> {
  return readJson(await request(`records.json${queryOf(filters)}`, call));
}

export async function openRecord(id: string, call: Attempt): Promise<OpenRecord> {
  const response = await request(`records/${id}.json`, call);
  return { record: await readJson(response), sha256: response.headers.get('X-Record-Sha256') ?? undefined };
}

export async function compareRecords(id: string, later: string[], call: Attempt): Promise<Changes> {
  const query = new URLSearchParams(later.map((other) => ['against', other]));
  return readJson(await request(`records/${id}/changes.json?${query.toString()}`, call));
}
