import { randomUUID } from 'node:crypto';
import type { Connection } from '../../server/backend/connection.ts';
import type { Backend, Sender } from '../../server/backend/request.ts';
import { CallError } from '../../server/call-error.ts';
import type { Settings } from '../../server/config/settings.ts';
import { shorten } from '../../text/cut.ts';
import { MASK } from '../shown-setting.ts';

export const QUESTION = { query: '国六排放标准最新要求', topK: 5 };

export interface Trial {
  connection: Connection;
  settings: Settings;
  token: string | undefined;
}

const FIXES: Partial<Record<CallError['outcome'], string>> = {
  token_refused: 'Use a fresh token from this backend, for an account that may ask.',
  deadline: "Raise BACKEND_TIMEOUT_MS, or look at the backend's load.",
  busy: 'Run doctor again when the backend is less busy.',
};

/**
 * Makes one of `serve`'s own calls, and keeps the reply's bytes. A failure quotes them, which `serve` never does:
 * they can echo a question, but this one is nobody's.
 */
export async function tryCall<T>(
  { connection, settings, token }: Trial,
  ifItDoesNotFit: string,
  send: (backend: Backend, call: Sender) => Promise<T>,
): Promise<{ value: T; body: Buffer; seconds: string } | { fault: string; fix: string }> {
  let read = false;
  let body: Buffer = Buffer.alloc(0);
  const recording: Connection = {
    ...connection,
    async send(request) {
      const response = await connection.send(request);
      [read, body] = [true, response.body];
      return response;
    },
  };
  const startedAt = performance.now();
  try {
    const value = await send({ connection: recording, settings }, { requestId: randomUUID() });
    return { value, body, seconds: ((performance.now() - startedAt) / 1000).toFixed(1) };
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    const said = shorten(token ? String(body).replaceAll(token, MASK) : String(body), 300);
    const misfit = ['request_refused', 'contract_broken'].includes(error.outcome);
    const fix = read ? ifItDoesNotFit : 'If the reply is larger than BACKEND_MAX_BYTES, raise that setting.';
    return {
      fault: `failed as ${error.outcome}: ${error.detail}${said && `. The backend sent: ${said}`}`,
      fix: misfit ? fix : (FIXES[error.outcome] ?? "Read the backend's log."),
    };
  }
}
