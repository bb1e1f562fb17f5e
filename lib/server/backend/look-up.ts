// The two routes that run no LLM. We have not seen them, so each is called only where the operator names it.
import type { Reply, ReplySource } from '../../evidence/index.ts';
import { isRecord } from '../../text/json.ts';
import type { Query } from './ask.ts';
import { contractBroken } from './failures.ts';
import { parseBody, parseSources } from './reply.ts';
import { type Backend, request, type Sender } from './request.ts';
import { parseDocument } from './source.ts';

// There is no `pending` for these, so they must end before a client gives up.
const MAX_TIMEOUT_MS = 30_000;
const timeoutOf = ({ settings }: Backend): number => Math.min(settings.BACKEND_TIMEOUT_MS, MAX_TIMEOUT_MS);

const TOTAL_KEY = /^(?:total|count|total_?(?:count|items|documents|docs|elements|records))$/i;
const MORE_KEY = /^(?:has_?(?:more|next)|next|next_?(?:page|cursor|offset|url|token))$/i;
const PAGES_KEY = /^(?:total_?|num_?)?(?:pages|page_?count)$/i;
const LIMIT = /[?&](?:limit|size|page_?size|per_?page)=(\d+)/i;
const OUR_LIST_KEY = /doc|item|result|source|passage|chunk|hit|record|data|list|row|file/i;
const REMARKS_KEY = /^(?:errors?|warnings?|messages?|detail)$/i;

export interface DocumentList {
  documents: ReplySource[];
  /** The reply's own count of the library. */
  total?: number;
  /** The reply says that it holds only a part of the library. */
  partial: boolean;
}

export function findPassages(
  backend: Backend,
  path: string,
  { query, topK }: Query,
  call: Sender,
  token?: string,
): Promise<Reply> {
  const setting = 'BACKEND_SEARCH_PATH';
  return request(backend, call, token, {
    path,
    setting,
    json: { query, top_k: topK },
    timeoutMs: timeoutOf(backend),
    read: (body) => ({
      answer: '',
      sources: parseSources(listIn(parseBody(body), setting), backend.settings),
    }),
  });
}

export function listDocuments(
  backend: Backend,
  path: string,
  call: Sender,
  token?: string,
): Promise<DocumentList> {
  const setting = 'BACKEND_DOCUMENTS_PATH';
  return request(backend, call, token, {
    path,
    setting,
    timeoutMs: timeoutOf(backend),
    read(body) {
      const json = parseBody(body);
      const documents = listIn(json, setting).map(parseDocument);
      if (documents.length > 0 && !documents.some(({ id, title }) => id ?? title))
        throw contractBroken(`no item of the list from ${setting} has a title or an id`);
      // Also from a wrapper such as `pagination` or `meta`.
      const said = [json, ...(isRecord(json) ? Object.values(json) : [])]
        .filter(isRecord)
        .flatMap(Object.entries);
      const totals = said.flatMap(([name, value]) =>
        TOTAL_KEY.test(name) && Number(value) ? Number(value) : [],
      );
      const total = totals.length > 0 ? totals.reduce((a, b) => Math.max(a, b)) : undefined;
      const more = said.some(
        ([name, value]) => (MORE_KEY.test(name) && value) || (PAGES_KEY.test(name) && Number(value) > 1),
      );
      // With no total, a list that just fills the path's limit has likely been cut there.
      const isCut =
        total === undefined ? documents.length === Number(LIMIT.exec(path)?.[1]) : total > documents.length;
      return { documents, total, partial: more || isCut };
    },
  });
}

/** The reply itself, or the one list of objects at its top level. Anything else is an error, never "nothing". */
function listIn(json: unknown, setting: string): Record<string, unknown>[] {
  const entries = isRecord(json)
    ? Object.entries(json).filter(([name]) => !REMARKS_KEY.test(name))
    : [['list', json] as const];
  // An empty list of documents counts, so that a list of categories beside it is not taken for them.
  const lists = entries.flatMap(([name, value]) =>
    Array.isArray(value) && (value.length > 0 ? value.some(isRecord) : OUR_LIST_KEY.test(name))
      ? [value as unknown[]]
      : [],
  );
  const filled = lists.filter(({ length }) => length > 0);
  const [list, second] = entries.some(([name, value]) => OUR_LIST_KEY.test(name) && value === filled[0])
    ? filled
    : lists;
  const nested = entries
    .flatMap(([, value]) => (isRecord(value) ? Object.values(value) : []))
    .some(isListOfObjects);
  if (list && !second && list.every(isRecord) && (list.length > 0 || !nested)) return list;
  throw contractBroken(
    `the route in ${setting} must give one list of objects, and gave ${second ? 'several' : 'none'}`,
  );
}

function isListOfObjects(value: unknown): value is Record<string, unknown>[] {
  return Array.isArray(value) && value.length > 0 && value.every(isRecord);
}
