import type { Reply } from '../../evidence/index.ts';
import { parseReply } from './reply.ts';
import { type Backend, request, type Sender } from './request.ts';

export const ASK_PATH = '/api/v1/agent/ask';

export interface Query {
  query: string;
  topK: number;
}

/** One LLM run. */
export function ask(backend: Backend, { query, topK }: Query, call: Sender, token?: string): Promise<Reply> {
  const { settings } = backend;
  return request(backend, call, token, {
    path: ASK_PATH,
    // Exactly these two: FastAPI drops other fields silently, so a filter would only seem to work.
    json: { query, top_k: topK },
    timeoutMs: settings.BACKEND_TIMEOUT_MS,
    read: (body) => parseReply(body, settings),
  });
}
