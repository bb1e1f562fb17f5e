import type { Router } from '@koa/router';
import type { State } from './context.ts';
import { type PageOptions, pageRoutes } from './page-files.ts';

// `/records/ID.json` and the exports are the record itself, and need a token. Any other ending is the page's to read:
// mail and chat add a full stop or a bracket to a link.
const LIST_OR_RECORD = /^\/records(?:\/[^/]+)?(?<!\.(?:json|html|xlsx))\/?(?:[.,;:)\]>]|%[\dA-F]{2}){0,9}$/;

/** The page that a record's link opens. It is the same for every id: its script signs in and fetches the record. */
export function recordPage(options: PageOptions): Router<State> {
  return pageRoutes(LIST_OR_RECORD, options);
}
