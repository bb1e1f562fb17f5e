import type { BackendResponse } from '../../server/backend/connection.ts';
import type { Settings } from '../../server/config/settings.ts';
import { type Finding, verdicts } from '../finding.ts';
import { wantsToken } from './probe.ts';

const { pass, warn, fail, skip } = verdicts('guard');

/** Whether the ask route turns away a request that has no token. */
export function checkGuard({ AUTH_ENABLED }: Settings, anonymous: BackendResponse): Finding {
  if (wantsToken(anonymous)) {
    return AUTH_ENABLED
      ? pass('The ask route refuses a request without a token.')
      : fail(
          'The backend wants a token, but AUTH_ENABLED is false here, so callers without one will be refused.',
          "Set AUTH_ENABLED=true, and JWT_SECRET to the backend's secret.",
        );
  }
  if (anonymous.status !== 422 && anonymous.status >= 300) {
    return skip(
      `The ask route answered HTTP ${anonymous.status}, which does not show whether it wants a token.`,
    );
  }
  return warn(
    'The ask route is open without a token: anyone who reaches the backend can bypass the sidecar.',
    "Turn on the backend's own AUTH_ENABLED, or let only the sidecar reach its port.",
  );
}
