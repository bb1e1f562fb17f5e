// The page is an MCP client like any other. The sidecar keeps no sessions, so there is no handshake to make first.
import type { Display } from '../../contract/display.ts';
import type { SearchResult } from '../../contract/result.ts';
import type { Shown } from '../shown.ts';
import {
  DISPLAY_KEY,
  displayIn,
  joinPages,
  outcomeIn,
  type TextPage,
  type ToolResult,
} from '../tool-result.ts';
import { type Call, Fault, readJson, request } from './request.ts';

const PAUSE_MS = 500;

/** A result, with what the view needs to draw it. */
export interface Found<Result> {
  result: Result;
  display: Display | undefined;
}

export async function listTools(call: Call): Promise<void> {
  await send('tools/list', {}, call);
}

/** Asks again for as long as the answer is pending. The sidecar joins each call to the running question. */
export async function search(
  query: string,
  call: Call,
  onPending?: () => void,
): Promise<Found<SearchResult>> {
  for (;;) {
    const found = await callTool<SearchResult>('search_regulations', { query }, call);
    if (found.result.status !== 'pending') return found;
    onPending?.();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

export async function checkDraft(draft: string, uris: string[], call: Call): Promise<Found<Shown>> {
  const { result, display } = await callTool<Omit<Shown, 'answer'>>('check_draft', { draft, uris }, call);
  return { result: { ...result, answer: draft }, display };
}

export function readWhole(uri: string, call: Call): Promise<string> {
  return joinPages(async (offset) => (await callTool<TextPage>('read_source', { uri, offset }, call)).result);
}

async function callTool<Result>(name: string, args: object, call: Call): Promise<Found<Result>> {
  const params = { name, arguments: args, _meta: { [DISPLAY_KEY]: true } };
  const { result, response } = await send<ToolResult<Result>>('tools/call', params, call);
  if (!result.structuredContent) throw new Fault(outcomeIn(result) ?? 'internal_error', response);
  return { result: result.structuredContent, display: displayIn(result) };
}

async function send<Result>(method: string, params: object, call: Call) {
  const response = await request('mcp/', call, { jsonrpc: '2.0', id: 1, method, params });
  const { result, error } = await readJson<{ result?: Result; error?: object }>(response);
  if (!result) throw new Fault(error ? 'internal_error' : 'not_the_sidecar', response);
  return { result, response };
}
