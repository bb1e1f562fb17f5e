import { z } from 'zod';
import { type Notice, noticeSchema } from './notice.ts';
import { type Statement, statementSchema } from './statement.ts';
import { warningSchema } from './warning.ts';

/** What `check_draft` gives. Offsets are in the draft. */
export const draftResultSchema = z.object({
  statements: z.array(statementSchema),
  statements_omitted: z.int().min(1).optional(),
  warnings: z.array(warningSchema),
  notices: z.array(noticeSchema),
  // Optional, since a newer bridge may list this schema and then meet an older sidecar.
  /** First `uris`, then the URIs that the draft cites, by first use. */
  sources: z.array(z.object({ n: z.int().min(1), uri: z.string() })).optional(),
  record_id: z.string().optional(),
  record_url: z
    .string()
    .optional()
    .describe('A page that keeps this draft and its sources; give it to the user'),
});

export type DraftResult = Omit<z.infer<typeof draftResultSchema>, 'statements' | 'notices'> & {
  statements: Statement[];
  notices: Notice[];
};
