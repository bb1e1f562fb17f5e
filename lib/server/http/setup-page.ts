import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Router } from '@koa/router';
import type { Context } from 'koa';
import { errorCode } from '../../errors.ts';
import { PACKAGE_NAME, SERVER_NAME } from '../../product.ts';
import { Refusal } from './refusal.ts';

const PAGE = new URL('../../view/page/', import.meta.url);
// Up two and down again, so that it is the same folder from lib/ and from dist/.
const DOWNLOADS = new URL('../../../dist/downloads/', import.meta.url);

const HEADERS = {
  'Content-Security-Policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    // Makes the browser refuse innerHTML and its kin, so a document's text cannot become markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; '),
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-cache',
};

/** The page at `/` that walks a user through connecting a client, with its files and the two downloads. */
export function setupPage({
  authEnabled,
  loginEnabled,
}: {
  authEnabled: boolean;
  loginEnabled: boolean;
}): Router {
  const signIn = authEnabled ? (loginEnabled ? 'password' : 'token') : 'none';
  const router = new Router();

  const html = readFileSync(new URL('index.html', PAGE), 'utf8').replace('{{signIn}}', signIn);
  router.get(['/', '/index.html'], serve('.html', html));
  for (const name of readdirSync(PAGE).filter((name) => /\.(js|css|svg)$/.test(name))) {
    router.get(`/page/${name}`, serve(extname(name), readFileSync(new URL(name, PAGE), 'utf8')));
  }
  for (const name of [`${PACKAGE_NAME}.mjs`, `${SERVER_NAME}.mcpb`]) {
    router.get(`/downloads/${name}`, download(name));
  }
  return router;
}

function serve(type: string, content: string): (ctx: Context) => void {
  const etag = createHash('sha256').update(content).digest('base64url');
  return (ctx) => {
    ctx.set(HEADERS);
    ctx.type = type;
    ctx.etag = etag;
    ctx.body = content;
    if (ctx.fresh) ctx.status = 304;
  };
}

function download(name: string): (ctx: Context) => Promise<void> {
  let content: Buffer | undefined;
  return async (ctx) => {
    ctx.set(HEADERS);
    try {
      content ??= await readFile(new URL(name, DOWNLOADS));
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      throw new Refusal(
        404,
        'download_not_built',
        `${name} is missing from this installation. The operator makes it with "npm run build".`,
      );
    }
    ctx.attachment(name);
    ctx.type = 'application/octet-stream';
    ctx.body = content;
  };
}
