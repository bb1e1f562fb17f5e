// The page is an MCP client like any other. The sidecar keeps no sessions, so there is no handshake to make first.
import { type Display, DISPLAY_META_KEY } from '../../contract/display.ts';
import type { DraftResult } from '../../contract/draft.ts';
import type { SearchResult, Source } from '../../contract/result.ts';
import type { Shown } from '../shown.ts';
import { displayIn, joinPages, outcomeIn, type TextPage, type ToolResult } from '../tool-result.ts';
import { type Attempt, Fault, readJson, request } from './request.ts';

const PAUSE_MS = 500;

/** A result, with what the view needs to draw it. */
export interface Found<Result> {
  result: Result;
  display: Display | undefined;
}

/** `find_passages` gives no answer, and costs no LLM run. */
export type SearchTool = 'search_regulations' | 'find_passages';

export type Searched = Found<Omit<SearchResult, 'answer'> & { answer?: string }>;

export interface Search {
  tool: SearchTool;
  query: string;
  top_k?: number;
}

/** Asking costs the backend nothing, so this is also the way to try a token. */
export async function listTools(call: Attempt): Promise<Response> {
  return (await send('tools/list', {}, call)).response;
}

/** Asks again for as long as the answer is pending. The sidecar joins each call to the running question. */
export async function search(
  { tool, ...args }: Search,
  call: Attempt,
  onPending?: () => void,
): Promise<Searched> {
  for (;;) {
    const found = await callTool<Searched['result']>(tool, args, call);
    if (found.result.status !== 'pending') return found;
    onPending?.();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

export type Checked = Found<Shown & Pick<DraftResult, 'record_id'>>;

/** With `title`, the draft also becomes a record. */
export async function checkDraft(
  draft: string,
  sources: Source[],
  title: string | undefined,
  call: Attempt,
): Promise<Checked> {
  const args = { draft, uris: sources.map(({ uri }) => uri), save_as: title };
  const { result, display } = await callTool<DraftResult>('check_draft', args, call);
  return { result: { ...result, answer: draft, sources }, display };
}

export function readWhole(uri: string, call: Attempt): Promise<string> {
  return joinPages(async (offset) => (await callTool<TextPage>('read_source', { uri, offset }, call)).result);
}

async function callTool<Result>(name: string, args: object, call: Attempt): Promise<Found<Result>> {
  const params = { name, arguments: args, _meta: { [DISPLAY_META_KEY]: true } };
  const { result, response } = await send<ToolResult<Result>>('tools/call', params, call);
  if (!result.structuredContent) throw new Fault(outcomeIn(result) ?? 'internal_error', response);
  return { result: result.structuredContent, display: displayIn(result) };
}

async function send<Result>(method: string, params: object, call: Attempt) {
  const response = await request('mcp/', call, { jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = await readJson<{ result?: Result; error?: object }>(response);
  if (!result) throw new Fault(error ? 'internal_error' : 'not_the_sidecar', response);
  return { result, response };
}
