// What the setup page and the record page share: their HTML, their files and their headers.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { Router } from '@koa/router';
import { errorCode } from '../../errors.ts';
import { shell } from '../../view/page/shell.tsx';
import type { Context, Guard, State } from './context.ts';
import { Refusal } from './refusal.ts';

// Up three and down again, so that it is the same folder from lib/ and from dist/.
const BUILT = new URL('../../../dist/page/', import.meta.url);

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

export interface PageOptions {
  authEnabled: boolean;
  loginEnabled: boolean;
  oauthEnabled?: boolean;
  setupEnabled?: boolean;
  recordsEnabled?: boolean;
  passagesEnabled?: boolean;
  /** The setting. Unset, the page takes the address from the browser. */
  publicUrl?: string;
}

/** Serves the page at each of `paths`, and the files that it loads. */
export function pageRoutes(paths: string[] | RegExp, options: PageOptions): Router<State> {
  const config = {
    signIn: options.authEnabled ? (options.loginEnabled ? 'password' : 'token') : 'none',
    oauth: options.oauthEnabled ?? false,
    setup: options.setupEnabled ?? false,
    records: options.recordsEnabled ?? false,
    passages: options.passagesEnabled ?? false,
    publicUrl: options.publicUrl,
  } as const;
  const router = new Router<State>().get(paths, (ctx) => {
    const root = '../'.repeat(ctx.path.split('/').length - 2);
    send(ctx, '.html', tagged(shell({ ...config, root })));
  });
  for (const name of ['main.js', 'style.css', 'icon.svg']) router.get(`/page/${name}`, builtFile(name));
  return router;
}

interface Tagged {
  content: string;
  etag: string;
}

function tagged(content: string): Tagged {
  return { content, etag: createHash('sha256').update(content).digest('base64url') };
}

function send(ctx: Context, type: string, { content, etag }: Tagged): void {
  ctx.set(HEADERS);
  ctx.type = type;
  ctx.etag = etag;
  ctx.body = content;
  if (ctx.fresh) ctx.status = 304;
}

function builtFile(name: string): Guard {
  let file: Tagged | undefined;
  return async (ctx) => {
    try {
      file ??= tagged(await readFile(new URL(name, BUILT), 'utf8'));
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
      const advice = 'The operator makes it with "npm run build".';
      throw new Refusal(404, 'page_not_built', `${name} is missing from this installation. ${advice}`);
    }
    send(ctx, extname(name), file);
  };
}
