// A sign-in lives in the open page's memory. It is in the tab's storage only between one page and the next.
import { address } from '../site.ts';
import type { SignedIn } from './sign-in.ts';

/** Time enough to fetch the next link from a mail. Whoever reopens a closed tab after that must sign in. */
const MAX_GAP_MS = 10 * 60_000;

// Two sidecars may share an origin, each behind its own path prefix.
const KEY = `sign-in v1 ${address('')}`;

// A browser that forbids storage throws. Its user then signs in on each page.
export function handOver(signedIn: SignedIn): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ signedIn, until: Date.now() + MAX_GAP_MS }));
  } catch {}
}

export function takeOver(): SignedIn | undefined {
  try {
    const { signedIn, until } = JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as {
      signedIn?: SignedIn;
      until: number;
    };
    sessionStorage.removeItem(KEY);
    return Date.now() < Math.min(until, signedIn?.expiresAt ?? until) ? signedIn : undefined;
  } catch {
    return undefined;
  }
}
