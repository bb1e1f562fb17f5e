// Each way that the backend can fail a sign-in, in words for someone who is signing in. `detail` is only logged.
import type { LoginResult } from '../backend/login.ts';
import type { CallError } from '../call-error.ts';
import { Refusal } from '../http/refusal.ts';
import type { TokenFault } from './verify-token.ts';

export function refusedByBackend(result: Exclude<LoginResult, { kind: 'token' }>): Refusal {
  const { status } = result;
  const detail = `the backend's login answered HTTP ${status}`;
  switch (result.kind) {
    case 'wrong_password':
      return new Refusal(401, 'invalid_credentials', 'Wrong username or password.');
    case 'forbidden':
      return new Refusal(
        403,
        'account_refused',
        'The backend refuses this account, which may be disabled or locked. Ask the operator.',
        { detail },
      );
    case 'throttled': {
      const retryAfterS = Math.ceil(result.retryAfterS ?? 0);
      const when = retryAfterS ? `in ${retryAfterS} s` : 'later';
      return new Refusal(
        429,
        'too_many_attempts',
        `The backend is refusing sign-ins for now. Try again ${when}.`,
        { retryAfterS, detail },
      );
    }
    case 'failed':
      return new Refusal(
        502,
        'backend_error',
        `The backend's login failed (HTTP ${status}). Try again, or tell the operator.`,
        { detail },
      );
    case 'wrong_route':
      return new Refusal(
        502,
        'login_route_not_found',
        `The backend's login route is not where the settings say (HTTP ${status}). Ask the operator to run \`doctor\`, which finds BACKEND_LOGIN_PATH and BACKEND_LOGIN_FORMAT.`,
        { detail },
      );
  }
}

export function notAnswered({ outcome, message, detail }: CallError): Refusal {
  if (outcome === 'deadline') {
    return new Refusal(
      504,
      'backend_timeout',
      "The backend's login did not answer in time. Try again; if it goes on, ask the operator to check the backend.",
      { detail },
    );
  }
  return new Refusal(502, outcome === 'unreachable' ? 'backend_unreachable' : 'backend_error', message, {
    detail,
  });
}

export function unusableToken({ cause, fault }: TokenFault): Refusal {
  if (cause !== 'expired' && cause !== 'early') {
    const advice =
      'The password is right, but the sidecar cannot verify the token. Ask the operator to run `doctor`.';
    return new Refusal(502, 'token_not_verified', `${advice} ${fault}`, { detail: fault });
  }
  const detail = `the backend's new token ${cause === 'early' ? 'is not valid yet' : 'has expired already'}, so the clock of the sidecar or of the backend is wrong`;
  return new Refusal(
    502,
    'clock_wrong',
    `The password is right, but ${detail}. Ask the operator to set both.`,
    { detail },
  );
}
