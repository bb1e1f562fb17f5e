import type { Router } from '@koa/router';
import type { State } from './context.ts';
import { downloads } from './downloads.ts';
import { type PageOptions, pageRoutes } from './page-files.ts';

/** The page at `/` that walks a user through connecting a client, with the two downloads. */
export function setupPage(options: PageOptions): Router<State> {
  return pageRoutes(['/', '/index.html'], options).use(downloads().routes());
}
