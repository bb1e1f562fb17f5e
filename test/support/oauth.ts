// Browser sign-in as it is on the wire, with no SDK and no browser.
import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { PASSWORD } from './backend.ts';
import { rpc, send } from './wire.ts';

export const PUBLIC_URL = 'https://regs.example';
export const OAUTH = { OAUTH_ENABLED: 'true', PUBLIC_URL };
export const CALLBACK = 'http://127.0.0.1:5555/callback';

/** A field that is undefined is left out. */
const encode = (fields) =>
  new URLSearchParams(Object.entries<any>(fields).filter(([, value]) => value !== undefined)).toString();

/** One client's steps against the sidecar at `url`. Each step takes fields that replace the right ones. */
export async function oauthClient(url, metadata = {}, redirectUri = CALLBACK) {
  const ask = (path, { headers = {}, at = url, ...options }: any = {}) =>
    send(new URL(path, at), { headers: { Authorization: undefined, ...headers }, ...options });
  const post = (path, fields, { headers = {}, ...options }: any = {}) =>
    ask(path, {
      headers: { 'Content-Type': 'application/x-www-form-urlencoded', ...headers },
      body: encode(fields),
      ...options,
    });

  const registration = await ask('/oauth/register', {
    body: { client_name: 'Test app', redirect_uris: [redirectUri], ...metadata },
  });
  const code_verifier = randomBytes(32).toString('base64url');
  const common = {
    client_id: registration.json.client_id,
    redirect_uri: redirectUri,
    resource: `${PUBLIC_URL}/mcp`,
  };
  const link = (query = {}) =>
    `/oauth/authorize?${encode({
      ...common,
      response_type: 'code',
      state: 'some state',
      code_challenge: hash('sha256', code_verifier, 'base64url'),
      code_challenge_method: 'S256',
      ...query,
    })}`;

  const client = {
    registration,
    link,
    open: (query = {}, options = {}) => ask(link(query), { method: 'GET', ...options }),
    submit: (query = {}, fields = {}, options = {}) =>
      post(link(query), { username: 'li', password: PASSWORD, ...fields }, options),
    code: async (query = {}) => answerIn(await client.submit(query)).code,
    exchange: (code, fields = {}, options = {}) =>
      post(
        '/oauth/token',
        { ...common, grant_type: 'authorization_code', code, code_verifier, ...fields },
        options,
      ),
    token: async () => (await client.exchange(await client.code())).json.access_token,
  };
  return client;
}

/** The parameters that a redirect hands to the client. */
export const answerIn = ({ headers }) => Object.fromEntries(new URL(headers.location).searchParams);

export const pingWith = (url, token) => send(url, { body: rpc('ping'), token });

/**
 * A plain proxy on loopback that rewrites each path with `route`, and answers 404 where that gives none. Its address
 * is known before the sidecar starts, as PUBLIC_URL must be. Set `target` to the sidecar's URL.
 */
export async function startFront(route = (path): string | undefined => path) {
  const front: any = { route };
  const server = createServer((req, res) => {
    const path = front.route(req.url);
    if (path === undefined || !front.target) return void res.writeHead(front.target ? 404 : 502).end();
    const { method, headers } = req;
    const onward = request(new URL(path, front.target), { method, headers, agent: false }, (reply) =>
      reply.pipe(res.writeHead(reply.statusCode!, reply.headers)),
    );
    req.pipe(onward.on('error', () => res.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  front.origin = `http://127.0.0.1:${(server.address() as any).port}`;
  front.stop = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return front;
}
