import { EventEmitter, once } from 'node:events';
import type { Reply } from '../../evidence/index.ts';
import type { Query } from '../backend/ask.ts';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import type { Caller } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { Claims, Storage } from '../store/store.ts';
import type { Metrics } from '../telemetry/metrics.ts';
import { type Answer, toAnswer } from './answer.ts';
import { FairQueue } from './fair-queue.ts';
import { KeptEndings } from './kept.ts';
import { NewestTokens } from './newest-tokens.ts';
import { type Ending, keyOf, Question, type Send, type Stage } from './question.ts';
import type { RateLimit } from './rate-limit.ts';
import { Recovery } from './recovery.ts';
import * as refusal from './refusals.ts';

// A client that gave up may keep its socket open, so one patient user can account for several.
const MAX_WAITERS = 8;
// How long a stop waits for someone to come back for an answer. A model does so within seconds.
const COLLECT_MS = 30_000;
const LOOK_AGAIN_MS = 250;

type SchedulerSettings = Pick<
  Settings,
  'BACKEND_CONCURRENCY' | 'BACKEND_QUEUE' | 'CALLER_QUEUE' | 'ANSWER_WAIT_MS'
>;

/** Gives each question one backend request, whatever becomes of the calls that ask it. */
export class Scheduler {
  readonly #settings: SchedulerSettings;
  readonly #metrics: Metrics;
  readonly #queue: FairQueue;
  readonly #recovery: Recovery;
  readonly #claims: Claims;
  readonly #kept: KeptEndings;
  readonly #rateLimit: RateLimit;
  readonly #tokens = new NewestTokens();
  /** The questions that have not ended, by key. */
  readonly #open = new Map<string, Question>();
  /** The keys of answers that only this process has and nobody has come back for, each with its expiry. */
  readonly #uncollected = new Map<string, NodeJS.Timeout>();
  readonly #events = new EventEmitter();
  #stopping = false;

  constructor(settings: SchedulerSettings, storage: Storage, rateLimit: RateLimit, metrics: Metrics) {
    this.#settings = settings;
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
    this.#recovery = new Recovery(this.#queue, () => this.#kept.forgetFailures());
    this.#claims = storage.claims;
    this.#rateLimit = rateLimit;
  }

  /** True when a stop would lose nothing. */
  get idle(): boolean {
    return this.#open.size === 0 && this.#uncollected.size === 0;
  }

  async untilIdle(): Promise<void> {
    if (!this.idle) await once(this.#events, 'idle');
  }

  /** Resolves to the answer, or to the stage that the question is in once ANSWER_WAIT_MS has passed. */
  async run(call: Call, asked: Query, send: Send): Promise<Answer | Stage> {
    const { caller, signal } = call;
    if (signal.aborted) throw refusal.hungUp();
    this.#tokens.see(caller);
    const key = keyOf(caller.grant, asked);
    const running = this.#open.get(key);
    if (running) {
      if (running.waiting >= MAX_WAITERS) throw refusal.tooManyWaiters();
      this.#metrics.join('running');
    }
    const question = running ?? this.#start(key, caller, asked, send);
    return question.wait(call, this.#settings.ANSWER_WAIT_MS);
  }

  /** Fails the queued questions and refuses new ones. Sent ones go on, and can be joined and collected. */
  stop(): void {
    this.#stopping = true;
    for (const question of this.#open.values())
      if (question.state === 'queued') this.#withdraw(question, refusal.stopping());
  }

  /** Ends every wait, when the grace time is over. */
  abandon(): void {
    for (const question of this.#open.values()) this.#withdraw(question, refusal.stopping());
  }

  // Registers the question before anything is awaited, so that a twin call joins it rather than races it.
  #start(key: string, caller: Caller, asked: Query, send: Send): Question {
    const question: Question = new Question(key, caller, {
      send: () =>
        this.#recovery.watch(() => this.#send(question, asked, () => this.#withNewestToken(caller, send))),
      withdraw: (reason) => this.#withdraw(question, reason),
    });
    this.#open.set(key, question);
    this.#tokens.hold(caller);
    void this.#admit(question);
    return question;
  }

  /** Ends the question with what is kept, or with a refusal, or else queues it. */
  async #admit(question: Question): Promise<void> {
    try {
      if (await this.#endsWithoutRun(question)) return;
      // Before the rate limit too, so that a refusal does not use it up.
      this.#requireRoom(question);
      await this.#rateLimit(question.callerId);
      if (question.ended) return;
      this.#requireRoom(question);
      question.markQueued();
      this.#queue.add(question.callerId, question.send);
    } catch (error) {
      this.#end(question, { error });
    }
  }

  /** Waits while another replica runs the question. False if it must be run here after all. */
  async #endsWithoutRun(question: Question): Promise<boolean> {
    for (;;) {
      // In this order, since a replica shares its answer before it lets go of the claim.
      const elsewhere = await this.#claims.awaitIfHeld(question.key);
      if (await this.#endsWithKept(question)) return true;
      if (!elsewhere) return false;
      if (this.#stopping) throw refusal.stopping();
      question.markElsewhere();
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
      if (question.ended) return true;
    }
  }

  async #endsWithKept(question: Question): Promise<boolean> {
    const kept = await this.#kept.collect(question);
    if (kept) {
      this.#metrics.join('kept');
      if (question.waiting > 0) this.#stopAwaitingCollection(question.key);
      this.#end(question, kept);
    }
    return question.ended;
  }

  #requireRoom({ callerId }: Question): void {
    if (this.#stopping) throw refusal.stopping();
    const limit = this.#queue.full(callerId);
    if (limit) throw refusal.queueFull(limit);
  }

  /** Resolves to the backend's ending, or to nothing if another replica ran the question while it was queued here. */
  async #send(question: Question, asked: Query, send: () => Promise<Reply>): Promise<Ending | undefined> {
    const claim = await this.#claims.take(question.key);
    if (!claim) return void this.#admit(question);
    try {
      if (await this.#endsWithKept(question)) return undefined;
      const answer = toAnswer(await send(), asked);
      if (await claim.isAwaited()) question.markAwaitedElsewhere();
      if (question.waiting === 0) this.#awaitCollection(question.key);
      return this.#finish(question, { answer });
    } catch (error) {
      return this.#finish(question, { error });
    } finally {
      claim.release();
    }
  }

  async #withNewestToken({ grant, credential }: Caller, send: Send): Promise<Reply> {
    const token = this.#tokens.of(grant) ?? credential?.token;
    return send(token).catch((error: unknown) => {
      if (error instanceof CallError && error.outcome === 'token_refused') this.#tokens.drop(grant, token);
      throw error;
    });
  }

  #withdraw(question: Question, reason: CallError): void {
    this.#queue.remove(question.callerId, question.send);
    this.#finish(question, { error: reason });
  }

  #finish(question: Question, ending: Ending): Ending {
    this.#kept.keep(question, ending, () => this.#stopAwaitingCollection(question.key));
    this.#end(question, ending);
    return ending;
  }

  #end(question: Question, ending: Ending): void {
    if (question.ended) return;
    question.end(ending);
    this.#open.delete(question.key);
    this.#tokens.release(question.grant);
    if (this.idle) this.#events.emit('idle');
  }

  #awaitCollection(key: string): void {
    clearTimeout(this.#uncollected.get(key));
    this.#uncollected.set(key, setTimeout(() => this.#stopAwaitingCollection(key), COLLECT_MS).unref());
  }

  #stopAwaitingCollection(key: string): void {
    clearTimeout(this.#uncollected.get(key));
    this.#uncollected.delete(key);
    if (this.idle) this.#events.emit('idle');
  }
}
