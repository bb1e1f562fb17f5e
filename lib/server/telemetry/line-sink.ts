import { errorCode } from '../../errors.ts';

// How long a full pipe may hold the process up, once, before it counts as unwritable. A live reader needs far less.
const PATIENCE_MS = 1000;
const PAUSE_MS = 5;
const FINISH_EVERY_MS = 200;

/** Takes whole lines. If it throws, none of the line was written, or ever will be. */
export interface LineSink {
  write(line: string): void;
}

/** Like `fs.writeSync`: it may take only the first bytes, and returns how many. */
type WriteSome = (bytes: Buffer) => number;

/**
 * A sink over a pipe or a disk that can fill up. A line that it took in part cannot be taken back. That line counts
 * as written, and its rest goes out as soon as there is room, before any other line.
 */
export function wholeLines(writeSome: WriteSome): LineSink {
  let rest: Buffer = Buffer.alloc(0);
  let stuck = false;
  let finisher: NodeJS.Timeout | undefined;

  function writePatiently(bytes: Buffer): number {
    const giveUpAt = performance.now() + (stuck ? 0 : PATIENCE_MS);
    for (;;) {
      try {
        const written = writeSome(bytes);
        stuck = false;
        return written;
      } catch (error) {
        stuck = errorCode(error) !== 'EAGAIN' || performance.now() >= giveUpAt;
        if (stuck) throw error;
        pause(PAUSE_MS);
      }
    }
  }

  function finishLine(): void {
    while (rest.length > 0) rest = rest.subarray(writePatiently(rest));
  }

  function finishLineNowOrLater(): void {
    clearTimeout(finisher);
    try {
      finishLine();
    } catch {
      finisher = setTimeout(finishLineNowOrLater, FINISH_EVERY_MS).unref();
    }
  }

  return {
    write(line) {
      finishLine();
      const bytes = Buffer.from(line);
      rest = bytes.subarray(writePatiently(bytes));
      finishLineNowOrLater();
    },
  };
}

/** Node's way to sleep without returning to the event loop. */
function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
