import type { SidecarFailure } from './failure.ts';

/** Where a link gets its bearer token. */
export interface TokenSource {
  /** The token to send now. With none the request goes without, as auth may be off. */
  current(): Promise<string | undefined>;
  /** Hears that `token` got a 401, so that `current` offers a better one if it can. Returns what to tell the user if not. */
  refused(token: string | undefined, refusal: SidecarFailure): SidecarFailure;
}

export function fixedToken(token: string | undefined): TokenSource {
  return { current: () => Promise.resolve(token), refused: (_, refusal) => refusal };
}
