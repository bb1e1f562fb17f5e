import { z } from 'zod';
import type { WholeText } from '../../evidence/index.ts';
import type { Caller } from '../caller.ts';
import type { Storage } from '../store/store.ts';

const MIB = 1024 * 1024;

export interface Citation extends WholeText {
  /** When the backend gave it, in ISO 8601. */
  retrieved?: string;
}

const citationSchema: z.ZodType<Citation> = z.object({
  text: z.string(),
  sha256: z.string(),
  doc_id: z.string().optional(),
  doc_title: z.string().optional(),
  clause: z.string().optional(),
  page: z.string().optional(),
  status: z.string().optional(),
  retrieved: z.string().optional(),
});

/** The passages that each caller was given in the last hour, by URI. A token with other claims reads none of them. */
export interface Citations {
  put(caller: Caller, wholeTexts: [uri: string, whole: WholeText][], retrieved: string): void;
  get(caller: Caller, uri: string): Promise<Citation | undefined>;
}

export function createCitations(storage: Storage): Citations {
  const store = storage.store({
    name: 'citation',
    ttlMs: 60 * 60_000,
    maxBytes: 12 * MIB,
    maxBytesPerOwner: 2 * MIB,
    bytesOf: ({ text, doc_id, doc_title, clause, page, status }) =>
      2 * (text.length + [doc_id, doc_title, clause, page, status].join('').length) + 200,
    schema: citationSchema,
  });
  return {
    put: (caller, wholeTexts, retrieved) =>
      store.put(
        caller.grant,
        wholeTexts.map(([uri, whole]) => [uri, { ...whole, retrieved }]),
      ),
    get: (caller, uri) => store.get(caller.grant, uri),
  };
}
