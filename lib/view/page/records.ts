// The requests for records.
import type { AnswerRecord, RecordList } from '../../contract/record.ts';
import type { Language } from '../language.ts';
import { type Call, Fault, readJson, request } from './request.ts';

export interface OpenRecord {
  record: AnswerRecord;
  /** Of the stored bytes, as the audit log has it. */
  sha256: string | undefined;
}

export const recordPath = (id: string): string => `records/${encodeURIComponent(id)}`;

export async function listRecords(before: string | undefined, call: Call): Promise<RecordList> {
  const query = before ? `?before=${encodeURIComponent(before)}` : '';
  return readJson(await request(`records.json${query}`, call));
}

export async function openRecord(id: string, call: Call): Promise<OpenRecord> {
  const response = await request(`${recordPath(id)}.json`, call);
  return { record: await readJson(response), sha256: response.headers.get('X-Record-Sha256') ?? undefined };
}

/** Saves the stored bytes, or the export. A plain link would not carry the token. */
export async function saveRecord(
  id: string,
  type: 'json' | 'html',
  language: Language,
  call: Call,
): Promise<void> {
  const query = type === 'html' ? `?lang=${language === 'en' ? 'en' : 'zh'}` : '';
  const response = await request(`${recordPath(id)}.${type}${query}`, call);
  const file = await response.blob().catch(() => {
    throw new Fault('offline');
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: `record-${id}.${type}` }).click();
  URL.revokeObjectURL(href);
}
