import { hash } from 'node:crypto';
import type { AskRequest } from '../backend/ask.ts';
import type { Reply } from '../../evidence/reply.ts';
import type { Caller } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { Limiter, Storage } from '../store/store.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { FairQueue, type Job } from './fair-queue.ts';
import { KeptEndings } from './kept.ts';
import { NewestTokens } from './newest-tokens.ts';
import { type Ending, Question, type Stage, type Wait } from './question.ts';
import * as refusal from './refusals.ts';

// A client that gave up may keep its socket open, so one patient user can account for several.
const MAX_WAITERS = 8;
const SLOW_MS = 5000;
export const MAX_QUEUED_MS = 5 * 60_000;
const PLACE_KEPT_MS = 2 * 60_000;
// How long a stop waits for someone to come back for an answer. A model does so within seconds.
const COLLECT_MS = 30_000;

export type SchedulerSettings = Pick<
  Settings,
  'BACKEND_CONCURRENCY' | 'BACKEND_QUEUE' | 'CALLER_QUEUE' | 'ANSWER_WAIT_MS' | 'RATE_LIMIT_PER_MINUTE'
>;

export interface Asking extends Omit<AskRequest, 'token'>, Omit<Wait, 'ms'> {
  caller: Caller;
}

/** A question that has not ended, with what the scheduler needs to send or withdraw it. */
interface Open {
  key: string;
  callerId: string;
  question: Question;
  job: Job;
  queueTimer?: NodeJS.Timeout;
  placeTimer?: NodeJS.Timeout;
}

/** Gives each question one backend request, whatever becomes of the calls that ask it. */
export class Scheduler {
  readonly #settings: SchedulerSettings;
  readonly #send: (request: AskRequest) => Promise<Reply>;
  readonly #storage: Storage;
  readonly #metrics: Metrics;
  readonly #queue: FairQueue;
  readonly #kept: KeptEndings;
  readonly #rate: Limiter | undefined;
  readonly #tokens = new NewestTokens();
  readonly #open = new Map<string, Open>();
  /** Answers that only this process has, and that nobody has come back for. */
  readonly #uncollected = new Map<string, NodeJS.Timeout>();
  #stopping = false;

  constructor(
    settings: SchedulerSettings,
    {
      send,
      storage,
      metrics,
    }: { send: (request: AskRequest) => Promise<Reply>; storage: Storage; metrics: Metrics },
  ) {
    this.#settings = settings;
    this.#send = send;
    this.#storage = storage;
    this.#metrics = metrics;
    this.#kept = new KeptEndings(storage);
    this.#queue = new FairQueue(
      {
        concurrency: settings.BACKEND_CONCURRENCY,
        queue: settings.BACKEND_QUEUE,
        queuePerOwner: settings.CALLER_QUEUE,
      },
      (queued, active) => metrics.load(queued, active),
    );
    const points = settings.RATE_LIMIT_PER_MINUTE;
    this.#rate = points > 0 ? storage.limiter({ name: 'questions', points, seconds: 60 }) : undefined;
  }

  /** True when a stop would lose nothing. */
  get idle(): boolean {
    return this.#open.size === 0 && this.#uncollected.size === 0;
  }

  /** Resolves to the reply, or to the stage that the question is in once ANSWER_WAIT_MS has passed. */
  async ask(asking: Asking): Promise<Reply | Stage> {
    const { query, topK, caller, signal, onProgress } = asking;
    if (signal.aborted) throw refusal.hungUp();
    this.#tokens.see(caller);
    const key = hash('sha256', `${caller.id} ${topK} ${query}`, 'base64url');
    const running = this.#open.get(key);
    if (running) {
      if (running.question.waiting >= MAX_WAITERS) throw refusal.tooManyWaiters();
      clearTimeout(running.placeTimer);
      this.#metrics.join('running');
    }
    const { question } = running ?? this.#start(key, asking);
    return question.wait({ ms: this.#settings.ANSWER_WAIT_MS, signal, onProgress });
  }

  /** Fails the queued questions and refuses new ones. Sent ones go on, and can be joined and collected. */
  stop(): void {
    this.#stopping = true;
    for (const open of this.#open.values())
      if (open.queueTimer) this.#withdraw(open, { error: refusal.stopping() });
  }

  /** Ends every wait, when the grace time is over. */
  abandon(): void {
    for (const open of this.#open.values()) this.#withdraw(open, { error: refusal.stopping() });
  }

  // Registers the question before anything is awaited, so that a twin call joins it rather than races it.
  #start(key: string, { caller, query, topK, requestId, traceparent }: Asking): Open {
    const open: Open = {
      key,
      callerId: caller.id,
      question: new Question(() => this.#onDeserted(open)),
      job: () => this.#run(open, { query, topK, requestId, traceparent, token: this.#tokens.of(caller.id) }),
    };
    this.#open.set(key, open);
    this.#tokens.hold(caller);
    this.#admit(open).catch((error: unknown) => this.#end(open, { error }));
    return open;
  }

  async #admit(open: Open): Promise<void> {
    const kept = await this.#kept.collect(open.callerId, open.key);
    if (kept) {
      this.#metrics.join('kept');
      if (open.question.waiting > 0) this.#forgetUncollected(open.key);
      return this.#end(open, kept);
    }
    // Before the rate limit too, so that a refusal does not use it up.
    this.#requireRoom(open);
    const seconds = await this.#rate?.take(open.callerId);
    if (seconds) throw refusal.rateLimited(this.#settings.RATE_LIMIT_PER_MINUTE, seconds);
    if (!this.#isOpen(open)) return;
    this.#requireRoom(open);

    this.#queue.add(open.callerId, open.job);
    if (open.question.stage !== 'queued') return;
    open.queueTimer = setTimeout(
      () => this.#withdraw(open, { error: refusal.queuedTooLong() }, true),
      MAX_QUEUED_MS,
    );
  }

  #requireRoom({ callerId }: Open): void {
    if (this.#stopping) throw refusal.stopping();
    const limit = this.#queue.full(callerId);
    if (limit) throw refusal.queueFull(limit);
  }

  async #run(open: Open, request: AskRequest): Promise<void> {
    const { question } = open;
    question.stage = 'answering';
    clearTimers(open);
    const ending: Ending = await this.#send(request).then(
      (reply) => ({ reply }),
      (error: unknown) => ({ error }),
    );
    const mayBeMissed =
      question.wentPending || question.lostCaller || Date.now() - question.askedAt > SLOW_MS;
    if ('reply' in ending ? mayBeMissed : question.waiting === 0) this.#keep(open, ending);
    this.#end(open, ending);
  }

  #keep({ key, callerId, question }: Open, ending: Ending): void {
    this.#kept.keep(callerId, key, ending);
    if ('reply' in ending && question.waiting === 0 && !this.#storage.shared) {
      this.#uncollected.set(key, setTimeout(() => this.#forgetUncollected(key), COLLECT_MS).unref());
    }
  }

  #forgetUncollected(key: string): void {
    clearTimeout(this.#uncollected.get(key));
    this.#uncollected.delete(key);
  }

  #onDeserted(open: Open): void {
    if (open.question.stage !== 'queued') return;
    const drop = (): void => this.#withdraw(open, { error: refusal.hungUp() });
    if (open.question.wentPending) open.placeTimer = setTimeout(drop, PLACE_KEPT_MS);
    else drop();
  }

  #withdraw(open: Open, ending: Ending, tellLater = false): void {
    this.#queue.remove(open.callerId, open.job);
    if (tellLater && open.question.waiting === 0) this.#keep(open, ending);
    this.#end(open, ending);
  }

  #end(open: Open, ending: Ending): void {
    if (!this.#isOpen(open)) return;
    clearTimers(open);
    this.#open.delete(open.key);
    this.#tokens.release(open.callerId);
    open.question.end(ending);
  }

  #isOpen(open: Open): boolean {
    return this.#open.get(open.key) === open;
  }
}

function clearTimers(open: Open): void {
  clearTimeout(open.queueTimer);
  clearTimeout(open.placeTimer);
  open.queueTimer = open.placeTimer = undefined;
}
