import FakeTimers from '@sinonjs/fake-timers';
import { connectionLost } from '../../../lib/server/backend/failures.ts';
import { CallError } from '../../../lib/server/call-error.ts';
import { createRateLimit } from '../../../lib/server/questions/rate-limit.ts';
import { Scheduler } from '../../../lib/server/questions/scheduler.ts';
import { createMemoryStorage } from '../../../lib/server/store/memory-storage.ts';
import { noMetrics } from '../../../lib/server/telemetry/metrics.ts';

export const START = Date.UTC(2026, 0, 1);

/** A scheduler on a fake clock, with a backend whose requests end when the test says. Call `close` after. */
export function createRig(changes = {}, wrapStorage = (storage) => storage) {
  const clock = FakeTimers.install({
    now: START,
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'],
  });
  const storage = wrapStorage(createMemoryStorage());
  const sent: any[] = [];
  const load = { queued: 0, active: 0 };
  const send = (request) =>
    new Promise<any>((resolve, reject) => {
      const end = (settle) => () => ((entry.open = false), settle(), tick(0));
      const entry = {
        ...request,
        open: true,
        answer: (answer = `${request.query} for ${request.token}`) =>
          end(() => resolve({ answer, sources: [] }))(),
        breakOff: () => end(() => reject(connectionLost('ECONNRESET')))(),
        fail: (outcome: any = 'backend_error') => end(() => reject(new CallError(outcome, 'failed')))(),
      };
      sent.push(entry);
    });
  const scheduler = new Scheduler(
    {
      BACKEND_CONCURRENCY: 1,
      BACKEND_QUEUE: 20,
      CALLER_QUEUE: 10,
      ANSWER_WAIT_MS: 45_000,
      ...changes,
    },
    storage,
    createRateLimit({ RATE_LIMIT_PER_MINUTE: 0, ...changes }, storage),
    { ...noMetrics, load: (queued, active) => Object.assign(load, { queued, active }) },
  );
  const tick = (ms) => clock.tickAsync(ms);

  /** Starts a call. Its `result` becomes the answer, the stage at which it went pending, or the failure's outcome. */
  function begin(user, query, { token = user, grant = user, issuedAt = 0, topK = 5, onProgress }: any = {}) {
    const hangUp = new AbortController();
    const call: any = { user, query, hangUp: () => (hangUp.abort(), tick(0)) };
    const caller = { id: user, grant, user, credential: { token, issuedAt, expiresAt: 0 } };
    scheduler
      .run({ caller, signal: hangUp.signal, onProgress } as any, { query, topK }, (sentToken) =>
        send({ query, token: sentToken }),
      )
      .then(
        (reply) =>
          Object.assign(
            call,
            typeof reply === 'string' ? { result: reply } : { result: reply.answer, answer: reply },
          ),
        (error) => Object.assign(call, { result: error.outcome ?? error, message: error.message }),
      );
    return call;
  }

  return {
    scheduler,
    sent,
    load,
    clock,
    tick,
    begin,
    call: async (user, query, options?) => {
      const call = begin(user, query, options);
      await tick(0);
      return call;
    },
    async close() {
      await storage.close();
      clock.uninstall();
    },
  };
}
