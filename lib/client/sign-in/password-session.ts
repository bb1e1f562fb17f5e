import { SidecarFailure } from '../link/failure.ts';
import type { Grant } from './sign-in.ts';

// A question may queue for minutes, and the backend checks its token only then.
const RENEW_EARLY_MS = 5 * 60_000;

/** Keeps one account signed in, with as few attempts as can be: the backend may lock an account that fails. */
export class PasswordSession {
  readonly #signIn: () => Promise<Grant>;
  #grant: { token: string; renewAt: number; expiresAt: number } | undefined;
  #attempt: Promise<string> | undefined;
  #bar: { failure: SidecarFailure; until: number } | undefined;

  constructor(signIn: () => Promise<Grant>) {
    this.#signIn = signIn;
  }

  /** Throws the SidecarFailure of the last attempt. */
  async token(): Promise<string> {
    if (this.#grant && Date.now() < this.#grant.renewAt) return this.#grant.token;
    try {
      if (this.#bar && Date.now() < this.#bar.until) throw this.#bar.failure;
      this.#attempt ??= this.#renew().finally(() => (this.#attempt = undefined));
      return await this.#attempt;
    } catch (error) {
      if (this.#grant && Date.now() < this.#grant.expiresAt) return this.#grant.token;
      throw error;
    }
  }

  /** Calls that come back late with an older token leave the newer one alone. */
  forget(token: string | undefined): void {
    if (this.#grant?.token === token) this.#grant = undefined;
    // A 401 may mean that auth, and with it the login route, has been turned on since.
    if (this.#bar?.failure.code === 'login_disabled') this.#bar = undefined;
  }

  async #renew(): Promise<string> {
    try {
      const { token, expiresAt = Infinity } = await this.#signIn();
      const renewAt = expiresAt - Math.min(RENEW_EARLY_MS, (expiresAt - Date.now()) / 2);
      this.#grant = { token, renewAt, expiresAt };
      return token;
    } catch (error) {
      if (error instanceof SidecarFailure) this.#bar = { failure: error, until: Date.now() + barFor(error) };
      throw error;
    }
  }
}

function barFor({ code, retryAfterMs = 0 }: SidecarFailure): number {
  // A disabled account may be enabled again, but each try counts as a failure.
  if (code === 'account_refused') return 60_000;
  return ['invalid_credentials', 'invalid_request', 'login_disabled'].includes(code)
    ? Infinity
    : retryAfterMs;
}
