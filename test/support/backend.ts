import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { tokenFor } from './tokens.ts';

export const PASSWORD = 'right-password';

export function replyTo({ query, top_k }: { query: string; top_k: number }) {
  const sources = Array.from({ length: top_k }, (_, i) => ({
    doc_id: `doc-${i + 1}`,
    doc_title: `测试规定${'甲乙丙丁戊'[i % 5]}`,
    score: 0.9,
    section_title: '第十二条',
    page_start: 3,
    text: `生产者应当在十个工作日内备案。(${i + 1})`,
  }));
  return { answer: `${query} [1]`, sources };
}

/**
 * A backend on loopback. Replace `answer` or `login` to script it: each returns the JSON to send, or writes to
 * `res` itself. `routes` takes more such functions, by path.
 * `hold()` keeps every answer back until the function that it returns is called.
 */
export async function startBackend(port = 0) {
  let gate: Promise<void> | undefined;
  const backend: any = {
    asked: [],
    logins: [],
    probes: 0,
    active: 0,
    peak: 0,
    answer: replyTo,
    routes: {},
    login({ username, password }: Record<string, string>, res: ServerResponse) {
      if (password === PASSWORD) return { access_token: tokenFor(username), token_type: 'bearer' };
      res.statusCode = 401;
      return { detail: 'wrong' };
    },
    hold() {
      let release: () => void;
      gate = new Promise((resolve) => (release = resolve));
      return () => release();
    },
  };

  async function respond(req: IncomingMessage, res: ServerResponse) {
    const route = backend.routes[req.url!];
    if (route) return route(req.method === 'POST' ? await json(req) : undefined, res, req);
    if (req.url!.endsWith('/api/v1/agent/ask')) {
      const body = await json(req);
      backend.asked.push({ body, headers: req.headers, url: req.url });
      backend.peak = Math.max(backend.peak, ++backend.active);
      try {
        await gate;
        return await backend.answer(body, res, req);
      } finally {
        backend.active--;
      }
    }
    if (req.url === '/api/v1/auth/token') {
      const raw = await text(req);
      const type = req.headers['content-type'];
      const fields =
        type === 'application/json' ? JSON.parse(raw) : Object.fromEntries(new URLSearchParams(raw));
      backend.logins.push({ fields, type });
      return backend.login(fields, res);
    }
    if (req.method === 'GET') backend.probes++;
    res.statusCode = 404;
    return { detail: 'Not Found' };
  }

  const server = createServer(async (req, res) => {
    const body = await respond(req, res).catch(() => void res.destroy());
    if (body !== undefined) res.setHeader('Content-Type', 'application/json').end(JSON.stringify(body));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  backend.port = (server.address() as any).port;
  backend.url = `http://127.0.0.1:${backend.port}`;
  backend.stop = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return backend;
}
