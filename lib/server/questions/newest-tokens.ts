import type { Caller, Credential } from '../caller.ts';

/** Each caller's newest token, held only while that caller has a question open. */
export class NewestTokens {
  readonly #held = new Map<string, { questions: number; credential: Credential | undefined }>();

  hold(caller: Caller): void {
    const held = this.#held.get(caller.id) ?? { questions: 0, credential: caller.credential };
    held.questions++;
    this.#held.set(caller.id, held);
  }

  release(callerId: string): void {
    const held = this.#held.get(callerId);
    if (held && --held.questions === 0) this.#held.delete(callerId);
  }

  /** Notes the token of a new call. A second device's older token does not replace a renewed one. */
  see({ id, credential }: Caller): void {
    const held = this.#held.get(id);
    if (held && credential && !(held.credential && isOlder(credential, held.credential)))
      held.credential = credential;
  }

  of(callerId: string): string | undefined {
    return this.#held.get(callerId)?.credential?.token;
  }
}

function isOlder(a: Credential, b: Credential): boolean {
  return (a.issuedAt - b.issuedAt || a.expiresAt - b.expiresAt) < 0;
}
