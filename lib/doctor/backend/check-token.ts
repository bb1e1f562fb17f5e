import jwt from 'jsonwebtoken';
import type { BackendResponse } from '../../server/backend/connection.ts';
import { hasAllowedRole } from '../../server/caller.ts';
import type { Settings } from '../../server/config/settings.ts';
import { createVerifyToken, type TokenFault, typesIn } from '../../server/auth/verify-token.ts';
import { type Finding, verdicts } from '../finding.ts';
import { wantsToken } from './probe.ts';

const { pass, warn, fail, skip } = verdicts('token');

/** Verifies a token as `serve` would. `probe` is the backend's reply to a request that carried it. */
export function checkToken(settings: Settings, token: string | undefined, probe: BackendResponse): Finding {
  if (!settings.AUTH_ENABLED) return skip('AUTH_ENABLED is false, so the sidecar verifies no token.');
  const key =
    (['JWT_SECRET_FILE', 'JWT_PUBLIC_KEY_FILE'] as const).find((name) => settings[name]) ?? 'JWT_SECRET';
  if (token === undefined) return skip(`Without a token, nothing shows whether ${key} is right.`);

  const caller = createVerifyToken(settings)(token);
  if ('fault' in caller) return explain(caller, { token, key, backendRefuses: wantsToken(probe) });
  if (wantsToken(probe)) {
    return fail(
      `${key} verifies the token, but the backend refuses it (HTTP ${probe.status}).`,
      `Check that the token is from this backend, and that its account may ask. If it is not, ${key} may be wrong too.`,
    );
  }

  const { user, role, credential } = caller;
  const minutes = Math.max(0, Math.round((credential.expiresAt - Date.now() / 1000) / 60));
  const message = `${key} verifies the token of ${user}, role ${role ?? 'none'}, valid for ${minutes} more min.`;
  if (!hasAllowedRole(caller, settings.ALLOWED_ROLES)) {
    return role === undefined
      ? fail(`${message} With no role claim, ALLOWED_ROLES turns everyone away.`, 'Unset ALLOWED_ROLES.')
      : warn(`${message} That role is not in ALLOWED_ROLES.`, 'Add it, if this user should be able to ask.');
  }
  if (!caller.named) {
    return warn(
      `${message} It names no user: its sub or user_id is missing, or is neither text nor a whole number. So each token is a caller of its own, and cannot open records.`,
      "Have the backend put the user's id in sub.",
    );
  }
  const { sub, user_id } = decode(token).claims ?? {};
  const id: unknown = sub ?? user_id;
  if (id === undefined) {
    return warn(
      `${message} It has no sub or user_id, so two users of one name would share their records.`,
      'Check that the backend never gives a username out twice.',
    );
  }
  return settings.RECORDS_DIR !== undefined && Number.isInteger(id) && !Number.isSafeInteger(id)
    ? warn(
        `${message} The id is a 64-bit number, and release 1.1.0 filed such a user's records under their name.`,
        'If that release wrote to RECORDS_DIR, CHANGELOG.md says how to give the records back to their owners.',
      )
    : pass(message);
}

/** The verifier's words are for a caller and quote nothing. An operator may be told what the token holds. */
function explain(
  { cause, fault }: TokenFault,
  seen: { token: string; key: string; backendRefuses: boolean },
): Finding {
  const { header, claims } = decode(seen.token);
  const audience = ['JWT_AUDIENCE', [claims?.aud].flat()[0]] as const;
  const settingFor: Partial<Record<TokenFault['cause'], readonly [string, unknown]>> = {
    algorithm: ['JWT_ALGORITHM', header?.alg],
    issuer: ['JWT_ISSUER', claims?.iss],
    audience,
    unexpected_audience: audience,
    type: ['JWT_ACCESS_TYPES', typesIn(claims ?? {})[0]],
  };
  const [name, value] = settingFor[cause] ?? [];
  if (name !== undefined) {
    if (value === 'none') return fail('The token is not signed.', 'Use a token that the backend has signed.');
    return fail(
      fault,
      typeof value === 'string'
        ? `If the backend's sign-in gave this token, set ${name}=${value}`
        : `The token has no such claim: unset ${name}.`,
    );
  }
  if (cause !== 'signature') return fail(fault);
  if (seen.backendRefuses) {
    return fail(
      `Neither ${seen.key} nor the backend accepts the token.`,
      'Use a fresh token from this backend, copied whole.',
    );
  }
  return fail(
    `${seen.key} is not the key that the backend signs with: the token's signature does not match.`,
    seen.key === 'JWT_PUBLIC_KEY_FILE'
      ? "Export the public half of the backend's signing key again."
      : "Share the backend's secret: write JWT_SECRET=${ITS_NAME_THERE} in the settings file, and name the backend's .env with --backend-env.",
  );
}

function decode(token: string): { header?: jwt.JwtHeader; claims?: jwt.JwtPayload } {
  try {
    const { header, payload } = jwt.decode(token, { complete: true }) ?? {};
    return { header, claims: typeof payload === 'object' ? payload : undefined };
  } catch {
    return {};
  }
}
