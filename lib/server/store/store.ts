import type { z } from 'zod';

/** Bounded, expiring values, each visible only to its owner. No method fails: a lost value reads as absent. */
export interface Store<T> {
  /**
   * The values of one `put` never push each other out. They may pass the owner's share while there is room.
   * `onShared` is called once Redis has confirmed them, so that they will outlive this process.
   */
  put(owner: string, entries: [key: string, value: T][], onShared?: () => void): void;
  get(owner: string, key: string): Promise<T | undefined>;
}

export interface StoreSpec<T> {
  name: string;
  ttlMs: number;
  maxBytes: number;
  /** An owner past this share loses their own oldest values, not other owners'. */
  maxBytesPerOwner: number;
  /** About what the value takes in memory. */
  bytesOf(value: T): number;
  /** The stored format. A change that older values would not pass needs a new key version in Redis. */
  schema: z.ZodType<T>;
}

/** Counts events by key, in fixed windows. */
export interface Limiter {
  /** Resolves to 0 if the event is allowed, else to the seconds until it would be. */
  take(key: string): Promise<number>;
  /** Like `take`, but only Redis is asked. Undefined without one, or while it is away. */
  takeShared(key: string): Promise<number | undefined>;
  /** Uncounts an event that `take` counted. False if there was none. */
  giveBack(key: string): Promise<boolean>;
}

export interface LimiterSpec {
  name: string;
  points: number;
  seconds: number;
}

/** Says which replica is running a question. A claim ends within seconds of its replica's death. */
export interface Claims {
  /** Undefined if another replica holds the key. */
  take(key: string): Promise<Claim | undefined>;
  /** Whether another replica holds the key. If so, it learns that its answer is awaited. */
  awaitIfHeld(key: string): Promise<boolean>;
}

export interface Claim {
  isAwaited(): Promise<boolean>;
  /** Other replicas see this only after what was put in a store before it. */
  release(): void;
}

/** Where stores and limiters keep their state: this process, or Redis too. */
export interface Storage {
  store<T>(spec: StoreSpec<T>): Store<T>;
  limiter(spec: LimiterSpec): Limiter;
  claims: Claims;
  close(): Promise<void>;
}
