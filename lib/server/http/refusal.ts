/** Thrown by a guard or route to end a request. `sendErrors` writes it as JSON. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  /** A fixed word for programs, such as `invalid_token`. */
  readonly code: string;
  readonly retryAfterS: number | undefined;
  /** The cause, for the operator's log. */
  readonly detail: string | undefined;

  constructor(
    status: number,
    code: string,
    description: string,
    { retryAfterS, detail }: { retryAfterS?: number; detail?: string } = {},
  ) {
    super(description);
    this.status = status;
    this.code = code;
    this.retryAfterS = retryAfterS;
    this.detail = detail;
  }
}
