export interface QueueLimits {
  concurrency: number;
  queue: number;
  queuePerOwner: number;
}

/** Holds a slot from its call until its promise settles. */
export type Job = () => Promise<unknown>;

/** Runs a bounded number of jobs at once, and takes the waiting ones from each owner in turn. */
export class FairQueue {
  readonly #limits: QueueLimits;
  readonly #onChange: (queued: number, active: number) => void;
  /** The owner whose turn is next comes first. */
  readonly #lines = new Map<string, Set<Job>>();
  #queued = 0;
  #active = 0;
  #allowed = Infinity;

  constructor(limits: QueueLimits, onChange: (queued: number, active: number) => void = () => undefined) {
    this.#limits = limits;
    this.#onChange = onChange;
  }

  get waiting(): number {
    return this.#queued;
  }

  get #hasFreeSlot(): boolean {
    return this.#active < this.#limits.concurrency && this.#allowed > 0;
  }

  /** From now on, starts at most this many jobs. The rest wait for the next call of this. */
  allow(jobs: number): void {
    this.#allowed = jobs;
    this.#advance();
  }

  /** Which limit one more job of this owner would pass, if any. Ask before `add`. */
  full(owner: string): 'owner' | 'queue' | undefined {
    if (this.#hasFreeSlot) return undefined;
    if ((this.#lines.get(owner)?.size ?? 0) >= this.#limits.queuePerOwner) return 'owner';
    return this.#queued >= this.#limits.queue ? 'queue' : undefined;
  }

  add(owner: string, job: Job): void {
    // A slot is free only while nobody waits.
    if (this.#hasFreeSlot) {
      this.#run(owner, job);
    } else {
      this.#lines.set(owner, (this.#lines.get(owner) ?? new Set<Job>()).add(job));
      this.#queued++;
    }
    this.#onChange(this.#queued, this.#active);
  }

  /** Takes out a job that has not started. */
  remove(owner: string, job: Job): void {
    const line = this.#lines.get(owner);
    if (!line?.delete(job)) return;
    if (line.size === 0) this.#lines.delete(owner);
    this.#onChange(--this.#queued, this.#active);
  }

  /** Gives each free slot to whoever is next. */
  #advance(): void {
    while (this.#hasFreeSlot) {
      const [owner, line] = this.#lines.entries().next().value ?? [];
      const job = line?.values().next().value;
      if (owner === undefined || !job) break;
      this.remove(owner, job);
      this.#sendToBack(owner);
      this.#run(owner, job);
    }
    this.#onChange(this.#queued, this.#active);
  }

  #run(owner: string, job: Job): void {
    this.#active++;
    this.#allowed--;
    const release = (): void => {
      this.#active--;
      // So that whoever arrived while this job ran goes before the owner's next.
      this.#sendToBack(owner);
      this.#advance();
    };
    job().then(release, release);
  }

  #sendToBack(owner: string): void {
    const line = this.#lines.get(owner);
    if (line && this.#lines.delete(owner)) this.#lines.set(owner, line);
  }
}
