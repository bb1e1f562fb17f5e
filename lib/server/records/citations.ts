import { z } from 'zod';
import type { WholeText } from '../../evidence/index.ts';
import type { Storage, Store } from '../store/store.ts';

const MIB = 1024 * 1024;

const citationSchema: z.ZodType<WholeText> = z.object({
  text: z.string(),
  sha256: z.string(),
  doc_id: z.string().optional(),
  doc_title: z.string().optional(),
  clause: z.string().optional(),
  page: z.string().optional(),
  status: z.string().optional(),
});

/** The passages that each caller was given and may read again, by URI. */
export type Citations = Store<WholeText>;

export function createCitations(storage: Storage): Citations {
  return storage.store({
    name: 'citation',
    ttlMs: 60 * 60_000,
    maxBytes: 12 * MIB,
    maxBytesPerOwner: 2 * MIB,
    bytesOf: ({ text, doc_id, doc_title, clause, page, status }) =>
      2 * (text.length + [doc_id, doc_title, clause, page, status].join('').length) + 200,
    schema: citationSchema,
  });
}
