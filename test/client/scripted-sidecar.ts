import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseSidecarUrl } from '../../lib/client/link/sidecar-url.ts';

export const PASSWORD = 'pa$$ 密码 ';

export function sendJson(res, status, body, headers = {}) {
  res.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export function refuse(res, status, error, headers = {}) {
  sendJson(res, status, { error, error_description: `Because of ${error}.`, request_id: '7f3a9c' }, headers);
}

export const event = (message) =>
  `event: message\ndata: ${JSON.stringify({ jsonrpc: '2.0', ...message })}\n\n`;

export const call = (id, params = {}) => ({
  jsonrpc: '2.0' as const,
  id,
  method: 'tools/call',
  params: { name: 'search_regulations', arguments: { query: '召回' }, ...params },
});

/** Call inside `describe`. What is given to the returned function runs after the current test. */
export function useCleanup() {
  const steps = [];
  afterEach(async () => {
    for (const step of steps.splice(0).reverse()) await step();
  });
  return (step) => void steps.push(step);
}

/** Variables that give a command an empty home folder. */
export function emptyHome(later) {
  const home = mkdtempSync(join(tmpdir(), '用户 home-'));
  later(() => rmSync(home, { recursive: true, force: true }));
  return { HOME: home, USERPROFILE: home };
}

/** A server with the sidecar's routes, for faults that the real one cannot be made to show. Replace a route to script it. */
export async function scriptedSidecar(later, tls?) {
  const sidecar = {
    url: undefined,
    seen: [],
    valid: new Set(['good']),
    expiresIn: 3600,
    logins: () => sidecar.seen.filter(({ path }) => path.endsWith('/login')).length,
    lastToken: () => sidecar.seen.at(-1).headers.authorization?.replace('Bearer ', ''),
    login(res, body) {
      if (body.password !== PASSWORD) return refuse(res, 401, 'invalid_credentials');
      const token = `issued-${sidecar.logins()}`;
      sidecar.valid.add(token);
      sendJson(res, 200, { access_token: token, token_type: 'bearer', expires_in: sidecar.expiresIn });
    },
    admits: (token) => sidecar.valid.has(token),
    mcp(res, body) {
      if (body.id === undefined) res.writeHead(202).end();
      else sendJson(res, 200, { jsonrpc: '2.0', id: body.id, result: { live: true } });
    },
    async start() {
      await once(server.listen(Number(sidecar.url?.port ?? 0), '127.0.0.1'), 'listening');
      sidecar.url = parseSidecarUrl(`${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`);
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  const serve = async (req, res) => {
    const body = JSON.parse((await text(req)) || 'null');
    sidecar.seen.push({ path: req.url, headers: req.headers, body });
    if (req.url.endsWith('/login')) sidecar.login(res, body);
    else if (sidecar.admits(sidecar.lastToken())) sidecar.mcp(res, body);
    else refuse(res, 401, 'invalid_token');
  };
  const server = tls ? https.createServer(tls, serve) : http.createServer(serve);
  await sidecar.start();
  later(() => sidecar.stop());
  return sidecar;
}
