// The library runs the authorization code grant. This is its model: where it would store something, we seal it.
import { hash } from 'node:crypto';
import OAuth2Server from '@node-oauth/oauth2-server';
import { z } from 'zod';
import type { Storage } from '../../store/store.ts';
import type { Log } from '../../telemetry/log.ts';
import type { AccessTokens } from './access-tokens.ts';
import { fromClientId } from './client-id.ts';
import { matchesRedirect } from './redirect-uris.ts';
import { createSeal, type SealFault } from './seal.ts';
import { createSingleUse, type Stamp, type UseFault } from './single-use.ts';

const CODE_LIFETIME_S = 60;
/** The last moment that a Date can hold. A backend may write a larger `exp` to mean never. */
const LAST_DATE_MS = 8.64e15;

const grant = z.object({
  jwt: z.string(),
  jwtExpiresAt: z.number(),
  /** Only if the client named one, and must therefore name it again. */
  redirectUri: z.string().optional(),
});
const codeClaims = grant.extend({
  jti: z.string(),
  process: z.string().optional(),
  issuedAt: z.number().optional(),
  client: z.string(),
  challenge: z.string().optional(),
});

/** What a sign-in gives a client. The library carries it as its "user". */
export type Grant = z.infer<typeof grant>;

const CODE_FAULTS: Record<SealFault | UseFault, string> = {
  other_kind: 'This is not an authorization code.',
  other_version: 'The code is from another version of this server.',
  other_audience: 'The code was issued for another address.',
  expired: `The code has expired; it lasts ${CODE_LIFETIME_S} s. If it is new, the clocks of two replicas differ.`,
  damaged: "The code was changed, or the server's secret was.",
  used: 'The code was already used.',
  before_start: 'The code is older than the start of this server, which cannot tell whether it was used.',
  redis_away: 'Redis is unavailable, so this replica cannot tell whether a code from another was used.',
};
/** Only a code that we sealed gets this far, and the cause may be the operator's to mend. */
const LOGGED_FAULTS = ['expired', 'before_start', 'redis_away'];

interface GrantParts {
  secret: string;
  audience: string;
  listedRedirects: string[] | undefined;
  tokens: AccessTokens;
  storage: Storage;
  hasRedis: boolean;
  log: Log;
}

export function createGrants({
  secret,
  audience,
  listedRedirects,
  tokens,
  storage,
  hasRedis,
  log,
}: GrantParts): OAuth2Server {
  const codes = createSeal({ kind: 'code', claims: codeClaims, secret, audience });
  // Well past a code's life, since replicas' clocks may differ.
  const uses = createSingleUse(storage, hasRedis, 5 * CODE_LIFETIME_S);

  function refuseCode(fault: keyof typeof CODE_FAULTS): Error {
    if (LOGGED_FAULTS.includes(fault)) log.warn({ detail: CODE_FAULTS[fault] }, 'a sign-in code was refused');
    return new OAuth2Server.InvalidGrantError(CODE_FAULTS[fault]);
  }

  const model: OAuth2Server.AuthorizationCodeModel = {
    async getClient(id) {
      const client = fromClientId(id, listedRedirects);
      // A hash stands for the id, which would make each code long.
      return client && { ...client, id: hash('sha256', id, 'base64url'), grants: ['authorization_code'] };
    },

    async validateRedirectUri(uri, { redirectUris = [] }) {
      return [redirectUris].flat().some((registered) => matchesRedirect(uri, registered));
    },

    async saveAuthorizationCode(code, client, user) {
      const claims = {
        ...(user as Grant),
        ...uses.stamp(),
        client: client.id,
        challenge: code.codeChallenge,
      };
      // The library counts in local time, and is an hour off when summer time ends.
      const expiresAt = new Date(Date.now() + CODE_LIFETIME_S * 1000);
      return { ...code, client, user, expiresAt, authorizationCode: await codes.seal(claims, expiresAt) };
    },

    async getAuthorizationCode(authorizationCode) {
      const opened = await codes.open(authorizationCode);
      if ('fault' in opened) throw refuseCode(opened.fault);
      const { jti, process, issuedAt, client, challenge, ...user } = opened.claims;
      const stamp: Stamp = {
        jti,
        process,
        issuedAt: issuedAt ?? opened.expiresAt.getTime() - CODE_LIFETIME_S * 1000,
      };
      return {
        authorizationCode,
        stamp,
        expiresAt: opened.expiresAt,
        redirectUri: user.redirectUri ?? '',
        codeChallenge: challenge,
        codeChallengeMethod: 'S256',
        client: { id: client, grants: ['authorization_code'] },
        user,
      };
    },

    async revokeAuthorizationCode({ stamp }) {
      const fault = await uses.use(stamp as Stamp);
      if (fault) throw refuseCode(fault);
      return true;
    },

    // No refresh token: only the backend can tell whether a user may still sign in.
    async saveToken(_drafted, client, user) {
      const { jwt, jwtExpiresAt } = user as Grant;
      const accessTokenExpiresAt = new Date(Math.min(jwtExpiresAt * 1000, LAST_DATE_MS));
      const accessToken = await tokens.seal({ jwt }, accessTokenExpiresAt);
      return { accessToken, accessTokenExpiresAt, client, user };
    },

    // The library's type asks for this, but tokens are checked by `authenticate`, with the backend's own.
    getAccessToken: async () => undefined,
  };

  return new OAuth2Server({
    model,
    authorizationCodeLifetime: CODE_LIFETIME_S,
    requirePKCE: true,
    // Older versions of Cherry Studio send no state.
    allowEmptyState: true,
    requireClientAuthentication: { authorization_code: false },
  });
}
