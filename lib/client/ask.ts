import { setTimeout as sleep } from 'node:timers/promises';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { isFailure, SidecarFailure } from './link/failure.ts';
import { Link } from './link/link.ts';
import { inSession, toolsOf } from './link/session.ts';
import type { Route } from './link/route.ts';
import { fixedToken, type TokenSource } from './link/token-source.ts';

// The sidecar does the waiting. This only keeps a very short ANSWER_WAIT_MS from making a busy loop.
const PAUSE_AFTER_PENDING_MS = 250;

export interface AskOptions extends Omit<Route, 'url'> {
  /** The `/mcp/` endpoint. */
  url: URL | string;
  token?: string | TokenSource;
  question: string;
  topK?: number;
  /** Only the passages, with no answer and no LLM run. */
  passagesOnly?: boolean;
  /** Gets the sidecar's word on a slow answer, such as "queued". */
  onProgress?: (state: string) => void;
}

export interface Answer {
  /** Not yet safe for a terminal: pass it through `printable`. */
  text: string;
  /** Absent from a tool error. */
  structured: Record<string, unknown> | undefined;
  isError: boolean;
}

/** Asks through the SDK's client, again and again while the answer is pending or the sidecar restarts. Throws SidecarFailure. */
export function askSidecar(options: AskOptions): Promise<Answer> {
  const { token, question, topK, passagesOnly, onProgress } = options;
  const name = passagesOnly ? 'find_passages' : 'search_regulations';
  const route = { url: new URL(options.url), proxy: options.proxy, ca: options.ca };
  const link = new Link(route, typeof token === 'object' ? token : fixedToken(token), {
    onWait: () => onProgress?.('the service is restarting'),
  });
  return inSession(link, async (client) => {
    if (passagesOnly && !(await toolsOf(client)).includes(name)) {
      throw new SidecarFailure(
        'not_offered',
        'This service cannot give passages alone: its operator has not set BACKEND_SEARCH_PATH. Ask for an answer instead.',
      );
    }
    for (;;) {
      const result = await client
        .request(
          { method: 'tools/call', params: { name, arguments: { query: question, top_k: topK } } },
          CallToolResultSchema,
          { resetTimeoutOnProgress: true, onprogress: ({ message }) => message && onProgress?.(message) },
        )
        .catch((error: unknown) => {
          if (!isFailure(error, 'restarting')) throw error;
        });
      if (result && result.structuredContent?.status !== 'pending') {
        const text = result.content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
        return { text, structured: result.structuredContent, isError: result.isError === true };
      }
      await sleep(PAUSE_AFTER_PENDING_MS);
    }
  });
}
