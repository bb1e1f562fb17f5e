import { hash, randomBytes } from 'node:crypto';
import type { Route } from '../../client/link/route.ts';
import type { Account } from '../../client/sign-in/sign-in.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { Endpoints } from './check-discovery.ts';
import { answered, ping, type Visit, visit } from './visit.ts';

const { pass, fail, skip } = verdicts('browser');

// Nothing listens here: the redirect is read, and not followed.
const CALLBACK = 'http://127.0.0.1/doctor';

const CHECK_PROXY =
  "Read the logs of the sidecar and of its proxy, which must pass /oauth/ with the query and the reply's Location unchanged.";
const CHECK_REPLICAS = 'Give every replica the same PUBLIC_URL, secrets and time.';
const RAISE_HEADER_LIMIT =
  'The token is longer than most proxies allow a header to be. In nginx, set "large_client_header_buffers 4 16k;".';

/** nginx's default for one header, less the header's name. */
const USUAL_MAX_TOKEN_CHARS = 8 * 1024 - 'Authorization: Bearer \r\n'.length;

/** Takes each step of a client and its browser. Without an account, it goes as far as the form. */
export async function checkFlow(route: Route, endpoints: Endpoints, account?: Account): Promise<Finding> {
  const broken = (step: string, reply: Visit, fix = CHECK_PROXY) => fail(`${step} ${answered(reply)}`, fix);

  const metadata = { client_name: 'doctor', redirect_uris: [CALLBACK] };
  const registration = await visit(route, endpoints.registration_endpoint, metadata);
  const { client_id } = registration.json;
  if (typeof client_id !== 'string') return broken('Registration', registration);

  const code_verifier = randomBytes(32).toString('base64url');
  const common = { client_id, redirect_uri: CALLBACK, resource: route.url.href };
  const query = new URLSearchParams({
    ...common,
    response_type: 'code',
    code_challenge: hash('sha256', code_verifier, 'base64url'),
    code_challenge_method: 'S256',
  });
  const formUrl = `${endpoints.authorization_endpoint}?${query.toString()}`;
  const form = await visit(route, formUrl);
  if (form.status !== 200) return broken('The sign-in form', form);
  if (!account) {
    return skip(
      'A client can register and open the form. The rest needs a right MCP_USERNAME and MCP_PASSWORD.',
    );
  }

  const posted = await visit(route, formUrl, new URLSearchParams({ ...account }), {
    Origin: route.url.origin,
  });
  const location = posted.header('location') ?? '';
  const code = location.startsWith(`${CALLBACK}?`) && new URL(location).searchParams.get('code');
  if (!code) {
    // The sidecar's own page holds the cause and the fix. Any other reply is the proxy's.
    const detail = /<span id="detail"[^>]*>([^<]+)/.exec(posted.text)?.[1];
    return detail ? fail(`The form refused the sign-in: ${detail}`) : broken('Posting the form', posted);
  }

  const grant = new URLSearchParams({ ...common, grant_type: 'authorization_code', code, code_verifier });
  const exchanged = await visit(route, endpoints.token_endpoint, grant);
  const token = exchanged.json.access_token;
  if (typeof token !== 'string') {
    return broken('The token endpoint', exchanged, exchanged.status === 400 ? CHECK_REPLICAS : CHECK_PROXY);
  }

  const used = await ping(route, token);
  if (used.status !== 200) {
    const tooLong = token.length > USUAL_MAX_TOKEN_CHARS && used.status !== 401;
    return broken('With the new token, the sidecar', used, tooLong ? RAISE_HEADER_LIMIT : CHECK_REPLICAS);
  }
  return pass(`Registered, signed in as ${account.username} through the form, and used the token.`);
}
