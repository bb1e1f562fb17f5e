import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Settings } from '../config/settings.ts';
import { errorCode } from '../../errors.ts';

export type Log = Logger;

/** Takes whole lines, and throws if one was not written. */
export interface LineSink {
  write(line: string): void;
}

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
  const stream = destination({ fd: 2, sync: true });
  let failure: Error | undefined;
  stream.on('error', (error: Error) => (failure = error));
  return {
    write(line) {
      // pino stops writing for good after EPIPE; any other fault may pass.
      if (errorCode(failure) !== 'EPIPE') failure = undefined;
      stream.write(line);
      if (failure) throw failure;
    },
  };
}

/** What to log of a bug: its kind and place. Its message and fields may hold a question or a token. */
export function describeBug(error: unknown): { error: string; code?: string; stack?: string[] } {
  if (!(error instanceof Error)) return { error: typeof error };
  const frames = error.stack?.replace(error.message, '').match(/(?<=^ +at ).*/gm) ?? undefined;
  return { error: error.name, code: errorCode(error), stack: frames };
}
