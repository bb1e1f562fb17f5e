// Each way that the backend can fail, in words that say who should do what. `detail` is only logged.
import { CallError } from '../call-error.ts';

/** The backend is away, so the next question would fail too. */
export class Outage extends CallError {}

export const asOutage = ({ outcome, message, detail }: CallError): Outage =>
  new Outage(outcome, message, detail);

export class NotConnected extends Outage {
  /** The system's, such as `ECONNREFUSED` or `CERT_HAS_EXPIRED`. */
  readonly code: string;

  constructor(code: string) {
    super(
      'unreachable',
      'The regulation service cannot be reached. Try again in a minute; if it goes on, ask the operator to check that the backend is running.',
      code,
    );
    this.code = code;
  }
}

export const connectionLost = (detail: string): CallError =>
  new Outage(
    'unreachable',
    'The connection to the regulation service broke before it answered. Try again; if it goes on, ask the operator to check the backend.',
    detail,
  );

export const deadlinePassed = (ms: number): CallError =>
  new CallError(
    'deadline',
    `The regulation service did not answer within ${ms / 1000} s. Ask a narrower question, or try again.`,
    `no answer within ${ms} ms`,
  );

export const tokenRefused = (detail: string): CallError =>
  new CallError(
    'token_refused',
    'The regulation service refused the token. The user should sign in again; if a new token is refused too, ask the operator to check the account and run `doctor`.',
    detail,
  );

export const requestRefused = (cause: string): CallError =>
  new CallError(
    'request_refused',
    `The regulation service refused the request (${cause}). Asking again will not help; ask the operator to run \`doctor\`.`,
    cause,
  );

export const overloaded = (seconds: number | undefined, detail: string): CallError =>
  new CallError(
    'busy',
    `The regulation service is busy or unavailable. Try again in ${seconds ? `${Math.ceil(seconds)} s` : 'a minute'}.`,
    detail,
  );

export const backendError = (detail: string): CallError =>
  new CallError(
    'backend_error',
    "The regulation service failed with an error of its own. Try again once; if it fails again, ask the operator to read the backend's log.",
    detail,
  );

export const contractBroken = (fault: string): CallError =>
  new CallError(
    'contract_broken',
    `The regulation service sent a reply that breaks its contract: ${fault}. Ask the operator to run \`doctor\`.`,
    fault,
  );
