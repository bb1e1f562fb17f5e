import type { Router } from '@koa/router';
import type { State } from './context.ts';
import { type PageOptions, pageRoutes } from './page-files.ts';

// An id has no dot. `/records/ID.json` and `/records/ID.html` are the record itself, and need a token.
const LIST_OR_RECORD = /^\/records(?:\/[^./]+)?\/?$/;

/** The page that a record's link opens. It is the same for every id: its script signs in and fetches the record. */
export function recordPage(options: PageOptions): Router<State> {
  return pageRoutes(LIST_OR_RECORD, 'record.js', options);
}
