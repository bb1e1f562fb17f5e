// The two routes that need no LLM run. Neither is known, so only one that the operator has set is ever called.
import { findPassages, listDocuments } from '../../server/backend/look-up.ts';
import { describeDocument, documentLine } from '../../server/catalogue/listed-document.ts';
import { type Finding, verdicts } from '../finding.ts';
import { isPageZero, PAGE_ZERO, passageStart } from './check-page.ts';
import { listing } from './listing.ts';
import type { DeclaredRoute } from './openapi.ts';
import { SENT } from './probe.ts';
import { QUESTION, type Trial, tryCall } from './trial.ts';

const JOBS = {
  BACKEND_SEARCH_PATH: ['find_passages', 'gives passages with no LLM run'],
  BACKEND_DOCUMENTS_PATH: ['list_documents', "lists the library's documents"],
};
const NEEDS_TOKEN = 'The route is not called without a token.';
const IS_IT_LOADED = "Check that the backend's library is loaded.";

export async function checkSearch(trial: Trial, api: DeclaredRoute[]): Promise<Finding> {
  const { pass, warn, fail, skip } = verdicts('search');
  const { settings, token } = trial;
  const path = settings.BACKEND_SEARCH_PATH;
  if (path === undefined) return skip(...suggestion('BACKEND_SEARCH_PATH', api.filter(isLikelySearch)));
  if (token === undefined && settings.AUTH_ENABLED) return skip(NEEDS_TOKEN);

  const fix =
    'Set BACKEND_SEARCH_PATH to a route that takes {query, top_k} and gives a list of passages, or unset it.';
  const tried = await tryCall(trial, fix, (backend, call) =>
    findPassages(backend, path, QUESTION, call, token),
  );
  if ('fault' in tried) return fail(`POST ${path} ${tried.fault}`, tried.fix);
  const { sources } = tried.value;
  const read = `POST ${path} gave ${sources.length} passages for "${QUESTION.query}" in ${tried.seconds} s.`;
  if (sources.length === 0) return warn(read, IS_IT_LOADED);
  const first = sources.find(({ text }) => text !== '');
  const fields = sources.flatMap((source) => source.fields);
  if (first) {
    const shown = `${read} ${passageStart(first)}`;
    return fields.some(isPageZero) ? warn(`${shown} ${PAGE_ZERO.message}`, PAGE_ZERO.fix) : pass(shown);
  }
  return fail(
    `${read} None has a text. Other fields: ${listing(fields.map(([name]) => name))}.`,
    'Set BACKEND_TEXT_KEY to the one that holds the passage.',
  );
}

export async function checkDocuments(trial: Trial, api: DeclaredRoute[]): Promise<Finding> {
  const { pass, warn, fail, skip } = verdicts('documents');
  const { settings, token } = trial;
  const path = settings.BACKEND_DOCUMENTS_PATH;
  if (path === undefined) return skip(...suggestion('BACKEND_DOCUMENTS_PATH', api.filter(isLikelyList)));
  if (token === undefined && settings.AUTH_ENABLED) return skip(NEEDS_TOKEN);

  const fix = 'Set BACKEND_DOCUMENTS_PATH to a route that gives a list of documents, or unset it.';
  const tried = await tryCall(trial, fix, (backend, call) => listDocuments(backend, path, call, token));
  if ('fault' in tried) return fail(`GET ${path} ${tried.fault}`, tried.fix);
  const { documents, total, partial } = tried.value;
  const first = documents.slice(0, 2).map((document) => documentLine(describeDocument(document)));
  const read = [`GET ${path} gave ${documents.length} documents.`, ...first].join(' ');
  if (partial) {
    const declared = api.find((route) => route.method === 'GET' && route.path === path.split('?')[0]);
    return warn(
      `${read} The reply says that there are ${total ?? 'more'}.`,
      `Add the route's page size to BACKEND_DOCUMENTS_PATH, as in ?limit=1000. Its declared parameters: ${listing(declared?.fields ?? [])}.`,
    );
  }
  return documents.length > 0 ? pass(read) : warn(read, IS_IT_LOADED);
}

function isLikelySearch({ method, path, takesJson, fields, required }: DeclaredRoute): boolean {
  const fits = takesJson && fields.includes('query') && required.every((name) => SENT.includes(name));
  return method === 'POST' && fits && /^[^{]*(search|retriev)[^{]*$/i.test(path);
}

function isLikelyList({ method, path, required }: DeclaredRoute): boolean {
  const named =
    /^[^{]*(documents|regulations|standards|library|files|(docs?|document)\/list)(\/(list|all))?\/?$/i.test(
      path,
    );
  return method === 'GET' && required.length === 0 && named;
}

function suggestion(setting: keyof typeof JOBS, likely: DeclaredRoute[]): [message: string, fix?: string] {
  const [tool, job] = JOBS[setting];
  const off = `${setting} is not set, so ${tool} is not offered.`;
  if (likely.length === 0) return [`${off} No likely route was found in /openapi.json.`];
  const lines = likely.slice(0, 3).map(({ path }) => `${setting}=${path}`);
  return [
    `${off} A likely route is declared, and was not called.`,
    `If it ${job}, set ${lines.join(' or ')}`,
  ];
}
