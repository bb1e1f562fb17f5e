// In place of tasks.ts: the job's question says how its check goes.
import { getHeapStatistics } from 'node:v8';

const FAULTS = {
  throw() {
    throw new RangeError('机密的问题');
  },
  exit: () => process.exit(1),
  spin() {
    for (;;);
  },
  hoard() {
    for (const kept: number[][] = []; ;) kept.push(Array.from({ length: 100_000 }, () => 0.5));
  },
};

export function examine({ question }) {
  FAULTS[question]?.();
  return { heapMib: getHeapStatistics().heap_size_limit / 2 ** 20 };
}
