import type { AnswerRecord } from '../contract/record.ts';
import type { Language } from './language.ts';
import { timeText } from './time.ts';

/** What both exports are made from. Plain data, so that it can cross to a worker. */
export interface ExportJob {
  record: AnswerRecord;
  /** Of the stored bytes. */
  sha256: string;
  /** The record's page. */
  url: string;
  language: Language;
  timeZone?: string;
}

// At 4 bytes each, a file's name stays within the 255 that file systems allow.
const TITLE_CHARACTERS = 50;

/** The date and the start of the question or title. */
export function exportTitle({ record, timeZone }: ExportJob): string {
  const words = record.question
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim();
  const start = Array.from(words).slice(0, TITLE_CHARACTERS).join('');
  return `${timeText(record.time, timeZone).slice(0, 10)} ${start}${start === words ? '' : '…'}`;
}

/** Less what Windows forbids in a name. The end of the id tells two saves of one title apart. */
export function exportName(job: ExportJob, extension: string): string {
  const name = `${exportTitle(job)} ${job.record.id.slice(-6)}`;
  return `${name.replace(/[\\/:*?"<>| ]+/g, ' ')}.${extension}`;
}
