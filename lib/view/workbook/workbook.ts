import type { ExportJob } from '../export-job.ts';
import { sourcesSheet } from './sources-sheet.ts';
import { statementsSheet } from './statements-sheet.ts';
import { toXlsx } from './xlsx.ts';

/** A record as an Excel file. One of passages alone has no statements, and so no sheet for them. */
export function exportWorkbook(job: ExportJob): Promise<Uint8Array> {
  return toXlsx([...(job.record.kind === 'passages' ? [] : [statementsSheet(job)]), sourcesSheet(job)]);
}
