import type { FailedOutcome } from '../contract/outcome.ts';

/** Ends a call. The message goes to the caller, so it says who should do what and holds no address or secret. */
export class CallError extends Error {
  override name = 'CallError';
  readonly outcome: FailedOutcome;
  /** For the operator's log only. */
  readonly detail: string | undefined;

  constructor(outcome: FailedOutcome, message: string, detail?: string) {
    super(message);
    this.outcome = outcome;
    this.detail = detail;
  }
}
