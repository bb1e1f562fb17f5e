import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import Router from '@koa/router';
import Koa, { type Context, type Next } from 'koa';
import { ASK_PATH } from '../server/backend/ask.ts';
import type { Account } from './account.ts';
import type { Passage } from './corpus.ts';
import { askRequest, DOCUMENTS_PATH, LOGIN_PATH, loginRequest, openApi, SEARCH_PATH } from './openapi.ts';
import { quoteAnswer } from './quote.ts';
import { createSearch, type Match } from './search.ts';
import { fastApiErrors, readForm, readJson, Refusal } from './wire.ts';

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

  function guard(ctx: Context, next: Next): Promise<unknown> {
    if (authEnabled && !account.accepts(/^Bearer (.+)/i.exec(ctx.get('Authorization'))?.[1] ?? '')) {
      throw new Refusal(401, 'Could not validate credentials');
    }
    return next();
  }

  router.post(ASK_PATH, guard, async (ctx) => {
    const { query, top_k } = await readJson(ctx, askRequest);
    const sources = search(query, top_k).map(toSource);
    ctx.body = { answer: quoteAnswer(query, sources), sources };
  });

  router.post(SEARCH_PATH, guard, async (ctx) => {
    const { query, top_k } = await readJson(ctx, askRequest);
    ctx.body = { results: search(query, top_k).map(toSource) };
  });

  router.get(DOCUMENTS_PATH, guard, (ctx) => {
    const documents = passages.filter(({ position }) => position === 1).map(toDocument);
    ctx.body = { documents, total: documents.length };
  });

  router.post(LOGIN_PATH, async (ctx) => {
    const { username, password } = await readForm(ctx, loginRequest);
    if (!account.matches(username, password)) throw new Refusal(401, 'Incorrect username or password');
    ctx.body = { access_token: account.issueToken(), token_type: 'bearer', expires_in: account.tokenSeconds };
  });

  router.get('/openapi.json', (ctx) => {
    ctx.body = openApi();
  });

  const app = new Koa().use(fastApiErrors).use(router.routes()).use(router.allowedMethods());
  const server = app.listen(0, '127.0.0.1');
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
