import { CommandFailure } from '../../errors.ts';

/** The sidecar could not be used. The message gives the user the cause and the fix, and holds no secret. */
export class SidecarFailure extends CommandFailure {
  override name = 'SidecarFailure';
  /** The `error` of the sidecar's reply, the system's error code, or one of the client's own. */
  readonly code: string;
  /** This is what a restart looks like from outside, so the same request may soon succeed. */
  readonly passing: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(code: string, message: string, more: { passing?: boolean; retryAfterMs?: number } = {}) {
    super(message);
    this.code = code;
    this.passing = more.passing ?? false;
    this.retryAfterMs = more.retryAfterMs;
  }
}

export function isFailure(error: unknown, code: string): error is SidecarFailure {
  return error instanceof SidecarFailure && error.code === code;
}
