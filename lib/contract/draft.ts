import { z } from 'zod';
import { type Notice, noticeSchema } from './notice.ts';
import { type Statement, statementSchema } from './statement.ts';
import { warningSchema } from './warning.ts';

/** What `check_draft` gives. Offsets are in the draft, and a source's number is its place in `uris`. */
export const draftResultSchema = z.object({
  statements: z.array(statementSchema),
  statements_omitted: z.int().min(1).optional(),
  warnings: z.array(warningSchema),
  notices: z.array(noticeSchema),
});

export type DraftResult = Omit<z.infer<typeof draftResultSchema>, 'statements' | 'notices'> & {
  statements: Statement[];
  notices: Notice[];
};
