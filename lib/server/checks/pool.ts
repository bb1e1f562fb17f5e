// Work that grows with a text runs off the main thread, so that no caller waits for another's.
import { errorCode } from '../../errors.ts';
import { type Evidence, type Job, unchecked } from '../../evidence/index.ts';
import { CallError } from '../call-error.ts';
import { describeBug } from '../telemetry/log.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type * as tasks from './tasks.ts';
import { sharedThreads, THREADS } from './threads.ts';
import { createTurns } from './turns.ts';

const MAX_PER_CALLER = 8;

type Tasks = typeof tasks;
type Input<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];
type Output<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export interface Checks {
  /** If the check fails, gives the texts with a notice that they were not checked. Only a draft can be refused. */
  examine(job: Job, callerId: string): Promise<Evidence>;
  /** Throws a `CallError`: `rate_limited` if the caller has too many under way, `internal_error` if the task fails. */
  run<Name extends keyof Tasks>(name: Name, input: Input<Name>, callerId: string): Promise<Output<Name>>;
  /** Tasks that still wait are not started. */
  close(): void;
}

const FAILURES = {
  timeout: 'took too long',
  out_of_memory: 'needed too much memory',
  crashed: 'failed',
};

export function createChecks(
  { log, metrics }: Pick<Telemetry, 'log' | 'metrics'>,
  { pool, timeLimitMs } = sharedThreads(),
): Checks {
  const inTurn = createTurns(THREADS);
  const underWay = new Map<string, number>();
  let closed = false;

  function inThread<Name extends keyof Tasks>(name: Name, input: Input<Name>, callerId: string) {
    return inTurn(callerId, async (): Promise<Output<Name>> => {
      if (closed) throw new CallError('stopping', 'The server is stopping. Try again in a moment.');
      const signal = AbortSignal.timeout(timeLimitMs);
      try {
        const output = (await pool.run(input, { name, signal })) as Output<Name>;
        metrics.check('done');
        return output;
      } catch (error) {
        const died = errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? 'out_of_memory' : 'crashed';
        const outcome = signal.aborted ? 'timeout' : died;
        metrics.check(outcome);
        log.error({ task: name, outcome, ...describeBug(error) }, 'a check was lost');
        throw new CallError(
          'internal_error',
          `The work on this text ${FAILURES[outcome]}. If that happens again, tell the operator.`,
        );
      }
    });
  }

  async function limited<T>(callerId: string, work: () => Promise<T>): Promise<T> {
    const count = underWay.get(callerId) ?? 0;
    if (count >= MAX_PER_CALLER) {
      throw new CallError(
        'rate_limited',
        `You have ${MAX_PER_CALLER} drafts, comparisons or exports under way, which is the most at once. Wait for them, then send this one again.`,
      );
    }
    underWay.set(callerId, count + 1);
    try {
      return await work();
    } finally {
      const left = (underWay.get(callerId) ?? 1) - 1;
      if (left > 0) underWay.set(callerId, left);
      else underWay.delete(callerId);
    }
  }

  return {
    examine(job, callerId) {
      const check = () => inThread('examine', job, callerId).catch(() => unchecked(job));
      // An answer has cost a backend run, and the rate limit bounds how many there are.
      return job.kind === 'draft' ? limited(callerId, check) : check();
    },
    run: (name, input, callerId) => limited(callerId, () => inThread(name, input, callerId)),
    close: () => void (closed = true),
  };
}
