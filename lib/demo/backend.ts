import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import Router from '@koa/router';
import Koa, { type Context, type Next } from 'koa';
import getRawBody from 'raw-body';
import { z } from 'zod';
import { ASK_PATH } from '../server/backend/ask.ts';
import { declarations } from '../server/config/declarations.ts';
import { parseJson } from '../text/json.ts';
import type { Account } from './account.ts';
import type { Passage } from './corpus.ts';
import { quoteAnswer } from './quote.ts';
import { createSearch, type Match } from './search.ts';

export const LOGIN_PATH = declarations.BACKEND_LOGIN_PATH.default;
// The demo's own: the real backend's routes for these jobs are not known.
export const SEARCH_PATH = '/demo/search';
export const DOCUMENTS_PATH = '/demo/documents';

const askRequest = z.object({ query: z.string().min(1).max(2000), top_k: z.int().min(1).max(20) });

export interface DemoBackend {
  url: string;
  stop(): Promise<void>;
}

/** A backend that speaks the real one's HTTP contract, on a free loopback port. */
export async function startDemoBackend(options: {
  passages: Passage[];
  account: Account;
  authEnabled: boolean;
}): Promise<DemoBackend> {
  const { passages, account, authEnabled } = options;
  const search = createSearch(passages);
  const router = new Router();

  function guard(ctx: Context, next: Next): unknown {
    const token = /^Bearer (.+)/i.exec(ctx.get('Authorization'))?.[1] ?? '';
    return !authEnabled || account.accepts(token)
      ? next()
      : refuse(ctx, 401, 'Could not validate credentials');
  }

  router.post([ASK_PATH, SEARCH_PATH], guard, async (ctx) => {
    const { data, error } = askRequest.safeParse(parseJson(await bodyOf(ctx)));
    if (!data)
      return refuse(
        ctx,
        422,
        error.issues.map(({ code, path }) => ({ type: code, loc: ['body', ...path] })),
      );
    const sources = search(data.query, data.top_k).map(toSource);
    ctx.body = ctx.path === ASK_PATH ? { answer: quoteAnswer(data.query, sources), sources } : sources;
  });

  router.get(DOCUMENTS_PATH, guard, (ctx) => {
    const documents = passages.filter(({ position }) => position === 1).map(toDocument);
    ctx.body = { documents, total: documents.length };
  });

  router.post(LOGIN_PATH, async (ctx) => {
    const form = new URLSearchParams(await bodyOf(ctx));
    if (!account.matches(form.get('username') ?? '', form.get('password') ?? ''))
      return refuse(ctx, 401, 'Incorrect username or password');
    ctx.body = { access_token: account.issueToken(), token_type: 'bearer', expires_in: account.tokenSeconds };
  });

  const server = new Koa().use(router.routes()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

function bodyOf({ req }: Context): Promise<string> {
  return getRawBody(req, { encoding: 'utf8', limit: '64kb' });
}

/** As FastAPI does. */
function refuse(ctx: Context, status: number, detail: unknown): void {
  ctx.status = status;
  ctx.body = { detail };
}

function toDocument({ file, title }: Passage) {
  return { doc_id: file, doc_title: title };
}

function toSource({ passage, score }: Match) {
  return {
    ...toDocument(passage),
    chunk_id: `${passage.file}:${passage.position}`,
    section_title: passage.heading,
    score: Number(score.toFixed(3)),
    text: passage.text,
  };
}
