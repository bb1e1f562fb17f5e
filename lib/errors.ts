/** Whoever started the command must change a flag, a setting or a file. Exit code 2, no stack trace. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The command was right but could not be done; the message says why and what to do. Exit code 1. */
export class CommandFailure extends Error {
  override name = 'CommandFailure';
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
