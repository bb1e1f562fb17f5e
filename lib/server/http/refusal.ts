/** Thrown by a guard or route to end a request. `sendErrors` writes it as JSON. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  /** A fixed word for programs, such as `invalid_token`. */
  readonly code: string;
  readonly retryAfterS: number | undefined;

  constructor(status: number, code: string, description: string, retryAfterS?: number) {
    super(description);
    this.status = status;
    this.code = code;
    this.retryAfterS = retryAfterS;
  }
}
