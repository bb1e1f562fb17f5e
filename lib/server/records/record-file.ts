// The stored format. To change it, raise `v`, and go on reading every older one.
import { hash } from 'node:crypto';
import { z } from 'zod';
import { type AnswerRecord, RECORD_KINDS } from '../../contract/record.ts';
import { parseJson } from '../../text/json.ts';
import type { RecordFolder } from './record-folder.ts';
import type { RecordId } from './record-id.ts';

export interface RecordFile {
  bytes: Buffer;
  /** Of the bytes. The audit line holds it too. */
  sha256: string;
  record: AnswerRecord;
}

export type Found = RecordFile | 'unknown' | 'damaged';

const optionalText = z.string().optional();
const list = z.array(z.looseObject({}));
const coded = z.array(z.object({ code: z.string(), message: z.string() }));
const place = z.tuple([z.number(), z.number()]);
const parts = z.array(z.tuple([z.string(), z.number(), z.number()], z.number())).optional();

const display = z.object({
  v: z.literal([1, 2]),
  marks: z.array(z.object({ start: z.number(), end: z.number(), sources: z.array(z.number()) })),
  flags: z.array(z.object({ place })),
  statements: z.array(
    z.object({
      verdict: z.string(),
      words: z.object({ text: z.string(), parts }).optional(),
      links: z.array(z.object({ source: z.number(), place })),
    }),
  ),
  counts: z.record(z.string(), z.number()),
  sources: z.array(z.object({ parts })),
});

// We wrote the file, so this looks for damage, not for every field: it holds what the view and the index cannot do without.
const format = z.object({
  v: z.literal([1, 2]),
  id: z.string(),
  kind: z.enum(RECORD_KINDS).optional(),
  time: z.iso.datetime(),
  asked_by: z.object({ user: z.string(), username: optionalText, issuer: optionalText }),
  question: z.string(),
  answer: z.string(),
  answer_sha256: z.string(),
  sources: z.array(
    z.object({
      text: z.string(),
      sha256: z.string(),
      uri: z.string(),
      doc_id: optionalText,
      doc_title: optionalText,
    }),
  ),
  questions: z
    .array(z.object({ question: z.string(), top_k: z.number(), sources: z.array(z.number()) }))
    .optional(),
  retrieved: z.array(z.iso.datetime()).optional(),
  marks: list,
  statements: list,
  warnings: coded,
  notices: coded,
  display,
});

export function toFile(record: AnswerRecord): RecordFile {
  return fileOf(record, Buffer.from(`${JSON.stringify(record)}\n`));
}

/** A file that holds the record of another id is damaged, too. */
export async function readRecord(folder: RecordFolder, id: RecordId): Promise<Found> {
  const bytes = await folder.read(id);
  if (!bytes) return 'unknown';
  const json = parseJson(bytes);
  const { data } = format.safeParse(json);
  const whole =
    data?.id === id.text &&
    hash('sha256', data.answer) === data.answer_sha256 &&
    data.sources.every(({ text, sha256 }) => hash('sha256', text) === sha256);
  return whole ? fileOf(json as AnswerRecord, bytes) : 'damaged';
}

function fileOf(record: AnswerRecord, bytes: Buffer): RecordFile {
  return { record, bytes, sha256: hash('sha256', bytes) };
}
