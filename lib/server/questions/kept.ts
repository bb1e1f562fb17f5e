import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Reply } from '../../evidence/reply.ts';
import { CallError } from '../call-error.ts';
import type { Storage, Store } from '../store/store.ts';
import type { Ending } from './question.ts';

const MIB = 1024 * 1024;
const KEEP_MS = 5 * 60_000;
// The backend may be back, or the token renewed, and finding out runs no model.
const SHORTER_KEEP_MS: Partial<Record<CallError['outcome'], number>> = {
  unreachable: 10_000,
  token_refused: 0,
};

const storedReply: z.ZodType<Reply> = z.object({
  answer: z.string(),
  sources: z.array(
    z.object({
      id: z.string().optional(),
      title: z.string().optional(),
      score: z.number().optional(),
      text: z.string(),
      fields: z.array(z.tuple([z.string(), z.unknown()])),
    }),
  ),
});

/** Endings that a caller may not have received. */
export class KeptEndings {
  readonly #answers: Store<Reply>;
  /** Not shared: a replica that misses one simply asks again. */
  readonly #failures = new LRUCache<string, { error: unknown; expiresAt: number }>({ max: 2000 });

  constructor(storage: Storage) {
    this.#answers = storage.store({
      name: 'answer',
      ttlMs: KEEP_MS,
      maxBytes: 24 * MIB,
      maxBytesPerOwner: 4 * MIB,
      bytesOf: (reply) => 2 * JSON.stringify(reply).length + 500 * reply.sources.length,
      schema: storedReply,
    });
  }

  keep(callerId: string, key: string, ending: Ending): void {
    if ('reply' in ending) return this.#answers.put(callerId, [[key, ending.reply]]);
    const { error } = ending;
    const keepMs = (error instanceof CallError ? SHORTER_KEEP_MS[error.outcome] : undefined) ?? KEEP_MS;
    this.#failures.set(key, { error, expiresAt: Date.now() + keepMs });
  }

  /** A failure is given once. An answer stays, since we cannot know that it arrived. */
  async collect(callerId: string, key: string): Promise<Ending | undefined> {
    const failure = this.#failures.get(key);
    this.#failures.delete(key);
    const reply = await this.#answers.get(callerId, key);
    if (reply) return { reply };
    return failure && failure.expiresAt > Date.now() ? { error: failure.error } : undefined;
  }
}
