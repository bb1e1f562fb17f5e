import { writeSync } from 'node:fs';
import { type Logger, pino, stdTimeFunctions } from 'pino';
import type { Settings } from '../config/settings.ts';
import { errorCode } from '../../errors.ts';
import { type LineSink, wholeLines } from './line-sink.ts';

export type Log = Logger;

export function createLog(level: Settings['LOG_LEVEL'], sink: LineSink): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    {
      write(line) {
        try {
          sink.write(line);
        } catch {
          // There is nowhere left to say so, and a lost log line must not fail a call.
        }
      },
    },
  );
}

/** Synchronous, so that a line is out before the answer that it records. */
export function stderrSink(): LineSink {
  // Not the stream itself, which would queue a line that it cannot write, and so write it after its call has failed.
  // Node opens a pipe behind it as non-blocking, so a full one fails the write and does not hold the process.
  const { fd } = process.stderr;
  return wholeLines((bytes) => writeSync(fd, bytes));
}

/** What to log of a bug: its kind and place. Its message and fields may hold a question or a token. */
export function describeBug(error: unknown): { error: string; code?: string; stack?: string[] } {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack?.replace(error.message, '').match(/(?<=^ +at ).*/gm) ?? undefined;
  return { error: error.name, code: errorCode(error), stack: frames };
}
