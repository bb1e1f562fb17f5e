import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Reply } from '../../evidence/reply.ts';
import { CallError } from '../call-error.ts';
import type { Storage, Store } from '../store/store.ts';
import { type Answer, type Origin, toAnswer } from './answer.ts';
import { type Ending, exactKeyOf, type Question } from './question.ts';

const MIB = 1024 * 1024;
const KEEP_MS = 5 * 60_000;
// The backend may be back, or the token renewed, and finding out runs no model.
const SHORTER_KEEP_MS: Partial<Record<CallError['outcome'], number>> = {
  unreachable: 10_000,
  token_refused: 0,
  // These say nothing about the question.
  hung_up: 0,
  stopping: 0,
};

/** Version 1.0 stores no origin. */
type StoredAnswer = Reply & { origin?: Origin };

const storedAnswer: z.ZodType<StoredAnswer> = z.object({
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
  origin: z
    .object({ id: z.uuid(), answeredAt: z.iso.datetime(), question: z.string(), topK: z.number() })
    .optional(),
});

/** Endings that a caller may not have received. */
export class KeptEndings {
  readonly #answers: Store<StoredAnswer>;
  /** Not shared: a replica that misses one simply asks again. */
  readonly #failures = new LRUCache<string, { error: unknown; expiresAt: number }>({ max: 2000 });

  constructor(storage: Storage) {
    this.#answers = storage.store({
      name: 'answer',
      ttlMs: KEEP_MS,
      maxBytes: 24 * MIB,
      maxBytesPerOwner: 4 * MIB,
      bytesOf: (reply) => 2 * JSON.stringify(reply).length + 500 * reply.sources.length,
      schema: storedAnswer,
    });
  }

  /** `onShared` hears when the answer would outlive this process, if it ever does. */
  keepAnswer({ callerId, key }: Question, answer: Answer, onShared?: () => void): void {
    this.#answers.put(callerId, [[key, answer]], onShared);
  }

  keepFailure({ key }: Question, error: unknown): void {
    const keepMs = (error instanceof CallError ? SHORTER_KEEP_MS[error.outcome] : undefined) ?? KEEP_MS;
    this.#failures.set(key, { error, expiresAt: Date.now() + keepMs });
  }

  /** A failure is given once. An answer stays, since we cannot know that it arrived. */
  async collect(question: Question): Promise<Ending | undefined> {
    const failure = this.#failures.get(question.key);
    this.#failures.delete(question.key);
    const answer = await this.#findAnswer(question);
    if (answer) return { answer };
    return failure && failure.expiresAt > Date.now() ? { error: failure.error } : undefined;
  }

  async #findAnswer(question: Question): Promise<Answer | undefined> {
    const { callerId, key, request } = question;
    const exactKey = exactKeyOf(callerId, request);
    let stored = await this.#answers.get(callerId, key);
    if (exactKey !== key) stored ??= await this.#answers.get(callerId, exactKey);
    if (!stored) return undefined;
    if (stored.origin) return { ...stored, origin: stored.origin };
    // Kept again, so that later calls see the same origin.
    const answer = toAnswer(stored, request);
    this.keepAnswer(question, answer);
    return answer;
  }
}
