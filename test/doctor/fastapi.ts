import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { tokenFor } from '../support/tokens.ts';

const ASK = '/api/v1/agent/ask';
const FORM = 'application/x-www-form-urlencoded';
export const PASSWORD = 'right-password';

/** A backend that validates and describes itself as FastAPI does. Each option makes one of our guesses wrong. */
export async function startFastApi({
  loginPath = '/api/v1/auth/token',
  loginType = FORM,
  userField = 'username',
  queryField = 'query',
  topKField = 'top_k',
  maxTopK = 20,
  openApi = true,
  guarded = true,
  aheadS = 0,
  status = 200,
  /** More routes, by path: what /openapi.json declares, and the reply. */
  routes = {} as Record<string, [declared: object, reply?: object]>,
  token = tokenFor(),
  reply = { answer: '答 [1]', sources: [{ doc_id: 'd', doc_title: '标准', content: '条文' }] } as object,
} = {}) {
  const seen = { questions: 0, signIns: [] as string[] };
  const called: string[] = [];
  const post = (type, name) => ({
    post: { requestBody: { content: { [type]: { schema: { $ref: `#/components/schemas/${name}` } } } } },
  });
  const document = {
    openapi: '3.1.0',
    paths: {
      '/api/v1/auth/register': post('application/json', 'Login'),
      '/api/v1/documents/{id}': { get: {}, delete: {}, parameters: [] },
      '/odd': 7,
      ...Object.fromEntries(Object.entries(routes).map(([path, [declared]]) => [path, declared])),
      [loginPath]: post(loginType, 'Login'),
      [ASK]: post('application/json', 'Ask'),
    },
    components: {
      schemas: {
        Ask: {
          required: [queryField],
          properties: { [queryField]: { type: 'string' }, [topKField]: {}, filters: {} },
        },
        Login: { required: [userField, 'password'], properties: { [userField]: {}, password: {} } },
      },
    },
  };
  const invalid = (names): [number, object] => [
    422,
    { detail: names.map((name) => ({ loc: ['body', name].filter(Boolean) })) },
  ];

  function answer({ url, headers }, raw: string): [number, object] {
    const isJson = headers['content-type'] === 'application/json';
    const body = isJson ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw));
    if (body.username) seen.signIns.push(url);
    if (url === '/openapi.json' && openApi) return [200, document];
    if (url === loginPath) {
      if (isJson === (loginType === FORM)) return invalid(isJson ? [userField, 'password'] : ['']);
      const missing = [userField, 'password'].filter((name) => !body[name]);
      if (missing.length > 0) return invalid(missing);
      return body.password === PASSWORD ? [200, { access_token: token }] : [401, { detail: 'no' }];
    }
    if (url in routes) return (called.push(url), [200, routes[url][1]!]);
    if (url !== ASK) return [404, { detail: 'Not Found' }];
    if (guarded && headers.authorization !== `Bearer ${token}`) return [401, { detail: 'no' }];
    const wrong = [
      typeof body[queryField] !== 'string' && queryField,
      (typeof body[topKField] === 'object' || body[topKField] > maxTopK) && topKField,
    ];
    if (wrong.some(Boolean)) return invalid(wrong.filter(Boolean));
    seen.questions++;
    return [status, reply];
  }

  const server = createServer(async (req, res) => {
    const [status, body] = answer(req as any, await text(req));
    const date = new Date(Date.now() + aheadS * 1000).toUTCString();
    res.writeHead(status, { 'Content-Type': 'application/json', Date: date }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    called,
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
