/**
 * Runs at most `places` jobs at once, and one for each caller.
 * A caller's next job joins the line only when their last has ended, so callers take turns.
 */
export function createTurns(places: number) {
  const lastOf = new Map<string, Promise<unknown>>();
  const line: (() => void)[] = [];
  let free = places;

  async function inPlace<T>(job: () => Promise<T>): Promise<T> {
    if (free > 0) free--;
    else await new Promise<void>((enter) => line.push(enter));
    try {
      return await job();
    } finally {
      const next = line.shift();
      if (next) next();
      else free++;
    }
  }

  return async function inTurn<T>(callerId: string, job: () => Promise<T>): Promise<T> {
    const start = () => inPlace(job);
    const mine = lastOf.get(callerId)?.then(start, start) ?? start();
    lastOf.set(callerId, mine);
    try {
      return await mine;
    } finally {
      if (lastOf.get(callerId) === mine) lastOf.delete(callerId);
    }
  };
}
