import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { hasNoAnswer, type Reply, type ReplySource } from '../../evidence/index.ts';
import { CallError } from '../call-error.ts';
import type { Storage, Store } from '../store/store.ts';
import type { Answer } from './answer.ts';
import type { Ending, Question } from './question.ts';

const MIB = 1024 * 1024;
const FAILURE_BYTES = 2000;
const KEEP_MS = 5 * 60_000;
// The backend may be back, or the token renewed, and finding out runs no model.
const SHORTER_KEEP_MS: Partial<Record<CallError['outcome'], number>> = {
  unreachable: 10_000,
  token_refused: 0,
  // These say nothing about the question.
  hung_up: 0,
  stopping: 0,
};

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

function bytesOf({ answer, sources }: Reply): number {
  // Not the length of its JSON, which would be one more copy of passages that can run to megabytes.
  const sourceBytes = ({ text, ...rest }: ReplySource): number =>
    2 * (text.length + JSON.stringify(rest).length) + 500;
  return sources.reduce((sum, source) => sum + sourceBytes(source), 2 * answer.length + 500);
}

/** Endings that a caller may not have received. */
export class KeptEndings {
  readonly #answers: Store<Answer>;
  /** Not shared: a replica that misses one simply asks again. */
  readonly #givenOnce = new LRUCache<string, { ending: Ending; expiresAt: number }>({
    maxSize: 4 * MIB,
    sizeCalculation: ({ ending }) => ('answer' in ending ? bytesOf(ending.answer) : FAILURE_BYTES),
  });

  constructor(storage: Storage) {
    this.#answers = storage.store({
      name: 'answer',
      ttlMs: KEEP_MS,
      maxBytes: 24 * MIB,
      maxBytesPerOwner: 4 * MIB,
      bytesOf: (answer: Answer) => bytesOf(answer),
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
      this.#givenOnce.set(key, { ending, expiresAt: Date.now() + keepMsOf(ending) });
    }
  }

  /** Gives the same object for an answer each time, so that what is derived from it can be remembered. */
  async collect(question: Question): Promise<Ending | undefined> {
    const once = this.#givenOnce.get(question.key);
    this.#givenOnce.delete(question.key);
    const answer = await this.#answers.get(question.callerId, question.key);
    if (answer) return { answer };
    return once && once.expiresAt > Date.now() ? once.ending : undefined;
  }
}

function keepMsOf(ending: Ending): number {
  const failure = 'error' in ending && ending.error instanceof CallError ? ending.error : undefined;
  return (failure && SHORTER_KEEP_MS[failure.outcome]) ?? KEEP_MS;
}
