import type { Caller, Credential } from '../caller.ts';

/** The newest token of each grant, held only while it has a question open. So a token with other claims never stands in. */
export class NewestTokens {
  readonly #held = new Map<string, { questions: number; credential: Credential | undefined }>();

  hold(caller: Caller): void {
    const held = this.#held.get(caller.grant) ?? { questions: 0, credential: caller.credential };
    held.questions++;
    this.#held.set(caller.grant, held);
  }

  release(grant: string): void {
    const held = this.#held.get(grant);
    if (held && --held.questions === 0) this.#held.delete(grant);
  }

  /** Notes the token of a new call. A second device's older token does not replace a renewed one. */
  see({ grant, credential }: Caller): void {
    const held = this.#held.get(grant);
    if (held && credential && !(held.credential && isOlder(credential, held.credential)))
      held.credential = credential;
  }

  /** The backend may have ended one device's session only, so the other questions go with their own tokens. */
  drop(grant: string, token: string | undefined): void {
    const held = this.#held.get(grant);
    if (held && held.credential?.token === token) held.credential = undefined;
  }

  of(grant: string): string | undefined {
    return this.#held.get(grant)?.credential?.token;
  }
}

function isOlder(a: Credential, b: Credential): boolean {
  return (a.issuedAt - b.issuedAt || a.expiresAt - b.expiresAt) < 0;
}
