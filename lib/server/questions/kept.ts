import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { hasNoAnswer, type ReplySource } from '../../evidence/index.ts';
import { Outage } from '../backend/failures.ts';
import { CallError } from '../call-error.ts';
import { EXPIRY } from '../store/memory-store.ts';
import type { Storage, Store } from '../store/store.ts';
import type { Answer } from './answer.ts';
import type { Ending, Question } from './question.ts';

const MIB = 1024 * 1024;
const FAILURE_BYTES = 2000;
const KEEP_MS = 5 * 60_000;
/** These say nothing about the question, or may no longer hold, and finding out runs no model. */
const NOT_KEPT = new Set<CallError['outcome']>(['token_refused', 'hung_up', 'stopping']);

/** Not the error itself: its stack holds the call that it came from, and so a token and a socket. */
type Failure = Pick<CallError, 'outcome' | 'message' | 'detail'>;

const storedAnswer: z.ZodType<Answer> = z.object({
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
  incomplete: z.boolean().optional(),
  contextTruncated: z.boolean().optional(),
  origin: z.object({ id: z.uuid(), answeredAt: z.iso.datetime(), question: z.string(), topK: z.number() }),
});

function bytesOf({ answer, sources }: Answer): number {
  // Not the length of its JSON, which would be one more copy of passages that can run to megabytes.
  const sourceBytes = ({ text, ...rest }: ReplySource): number =>
    2 * (text.length + JSON.stringify(rest).length) + 500;
  return sources.reduce((sum, source) => sum + sourceBytes(source), 2 * answer.length + 500);
}

/** Endings that a caller may not have received. */
export class KeptEndings {
  readonly #answers: Store<Answer>;
  /** Not shared: a replica that misses one simply asks again. */
  readonly #givenOnce = new LRUCache<string, Answer | Failure>({
    ...EXPIRY,
    ttl: KEEP_MS,
    maxSize: 4 * MIB,
    sizeCalculation: (kept) => ('answer' in kept ? bytesOf(kept) : FAILURE_BYTES),
  });

  constructor(storage: Storage) {
    this.#answers = storage.store({
      name: 'answer',
      ttlMs: KEEP_MS,
      maxBytes: 24 * MIB,
      maxBytesPerOwner: 4 * MIB,
      bytesOf,
      schema: storedAnswer,
    });
  }

  /**
   * Keeps a question's ending if its caller may yet need it. An answer stays, since we cannot know that it arrived.
   * Anything else is worth asking again, so it is kept only for a caller who is not there to hear it.
   * `onShared` hears when an answer would outlive this process, if it ever does.
   */
  keep(question: Question, ending: Ending, onShared?: () => void): void {
    const { callerId, key } = question;
    if ('answer' in ending && !hasNoAnswer(ending.answer)) {
      if (question.mayBeMissed) this.#answers.put(callerId, [[key, ending.answer]], onShared);
    } else if (question.waiting === 0) {
      const kept = 'answer' in ending ? ending.answer : failureToKeep(ending.error);
      if (kept) this.#givenOnce.set(key, kept);
    }
  }

  /** Gives the same object for an answer each time, so that what is derived from it can be remembered. */
  async collect({ callerId, key }: Question): Promise<Ending | undefined> {
    const once = this.#givenOnce.get(key);
    this.#givenOnce.delete(key);
    const kept = (await this.#answers.get(callerId, key)) ?? once;
    if (!kept) return undefined;
    return 'answer' in kept
      ? { answer: kept }
      : { error: new CallError(kept.outcome, kept.message, kept.detail) };
  }

  /** For when the backend is back: what failed while it was away would now succeed. */
  forgetFailures(): void {
    this.#givenOnce.clear();
  }
}

function failureToKeep(error: unknown): Failure | undefined {
  if (!(error instanceof CallError) || error instanceof Outage || NOT_KEPT.has(error.outcome))
    return undefined;
  return { outcome: error.outcome, message: error.message, detail: error.detail };
}
