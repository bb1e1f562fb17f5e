import { z } from 'zod';

export type NoticeCode =
  | 'empty_answer'
  | 'incomplete_answer'
  | 'source_not_in_force'
  | 'ignored_argument'
  | 'not_recorded'
  | 'statements_not_checked'
  | 'other_language'
  | 'context_truncated'
  | 'document_not_returned'
  | 'list_incomplete'
  | 'old_source';

/** Like a warning, but its code is an open string: a client that kept an older schema must accept a new one. */
export const noticeSchema = z.object({
  code: z.string(),
  /** The source that it is about. */
  source: z.int().min(1).optional(),
  /** With `old_source`: when the passage was last retrieved, ISO 8601. */
  date: z.string().optional(),
  /** With `document_not_returned`: the name, as the question wrote it. */
  document: z.string().optional(),
  message: z.string(),
});

export type Notice = Omit<z.infer<typeof noticeSchema>, 'code'> & { code: NoticeCode };
