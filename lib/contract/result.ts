import { z } from 'zod';
import { type Notice, noticeSchema } from './notice.ts';
import { markSchema, type Statement, statementSchema } from './statement.ts';
import { warningSchema } from './warning.ts';

const sourceSchema = z.object({
  n: z.int().min(1).describe('The number that [n] marks in the answer refer to'),
  doc_id: z.string().optional(),
  doc_title: z.string().optional(),
  score: z.number().optional(),
  text: z.string(),
  truncated: z.boolean().optional(),
  uri: z.string(),
  sha256: z.string().describe('Of the whole passage, in UTF-8'),
});

export const resultSchema = z.object({
  status: z.enum(['answered', 'no_sources', 'pending']),
  answer: z.string(),
  answer_uri: z.string().optional().describe('Present if the answer was cut; read_source gives all of it'),
  sources: z.array(sourceSchema),
  warnings: z.array(warningSchema),
  // Optional, since a newer bridge may list this schema and then meet an older sidecar.
  notices: z.array(noticeSchema).optional(),
  marks: z.array(markSchema).optional(),
  marks_omitted: z.int().min(1).optional(),
  marks_from_zero: z.boolean().optional().describe("The answer's mark 0 means the source whose n is 1"),
  statements: z.array(statementSchema).optional(),
  statements_omitted: z.int().min(1).optional(),
  record_id: z.string().optional(),
  record_url: z
    .string()
    .optional()
    .describe('A page that keeps this answer and its sources; give it to the user'),
  untrusted_content: z.boolean(),
});

/** Of find_passages: a search with no answer, and so no statements. */
export const passagesSchema = resultSchema.pick({
  status: true,
  sources: true,
  warnings: true,
  notices: true,
  record_id: true,
  record_url: true,
  untrusted_content: true,
});

/** Ours, followed by the backend's other fields. */
export type Source = z.infer<typeof sourceSchema> & Record<string, unknown>;

export type SearchResult = Omit<z.infer<typeof resultSchema>, 'sources' | 'notices' | 'statements'> & {
  sources: Source[];
  notices?: Notice[];
  statements?: Statement[];
};

/** The backend's fields of these names are not passed through. */
export const OUR_SOURCE_FIELDS = new Set(Object.keys(sourceSchema.shape));

export function pendingResult(stage: 'queued' | 'answering'): SearchResult {
  const state = stage === 'queued' ? 'The question is queued' : 'The answer is still being written';
  const message = `${state}. Call search_regulations again with the same arguments to collect it; that starts no new work.`;
  return {
    status: 'pending',
    answer: '',
    sources: [],
    warnings: [{ code: 'still_working', message }],
    untrusted_content: true,
  };
}
