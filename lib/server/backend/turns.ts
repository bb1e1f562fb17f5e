import { setImmediate as nextTurn } from 'node:timers/promises';

/** Resolves when it is the caller's turn. */
export type TakeTurn = () => Promise<void>;

/** Lets callers go on one at a time. `settled` waits for the work that the one before has started. */
export function createTurns(settled: () => Promise<void> | undefined): TakeTurn {
  let last = Promise.resolve();
  return () => (last = last.then(() => nextTurn()).then(settled));
}
