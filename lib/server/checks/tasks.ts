// What a thread can run: each export is a task, with one argument. Plain data goes in and comes out.
import type { ExportJob } from '../../view/export-job.ts';

export { examine } from '../../evidence/index.ts';
export { compare } from '../../changes/compare.ts';

// Loaded on first use, so that a thread that only checks starts quickly and stays small.
export async function exportHtml(job: ExportJob): Promise<string> {
  return (await import('../../view/export.tsx')).exportHtml(job);
}

export async function exportWorkbook(job: ExportJob): Promise<Uint8Array> {
  return (await import('../../view/workbook/workbook.ts')).exportWorkbook(job);
}
