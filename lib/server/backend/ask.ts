import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../config/settings.ts';
import { sharedSecret } from '../config/verification-key.ts';
import { CallError } from '../call-error.ts';
import type { BackendRequest, BackendResponse, Connection } from './connection.ts';
import { deadlinePassed, NotConnected } from './failures.ts';
import { redact } from './redact.ts';
import { parseReply } from './reply.ts';
import type { Reply } from '../../evidence/index.ts';
import { failureOf, retryAfterSeconds } from './status.ts';
import type { TakeTurn } from './turns.ts';

export const ASK_PATH = '/api/v1/agent/ask';

const RETRIES = 2;
const BACKOFF_MS = 200;
const MAX_RETRY_AFTER_S = 5;
const LARGE_BYTES = 1024 * 1024;

export interface AskRequest {
  query: string;
  topK: number;
  token?: string;
  requestId: string;
  traceparent?: string;
}

/** Asks the backend one question. Every failure is a CallError whose detail is fit to log. */
export async function ask(
  connection: Connection,
  settings: Settings,
  request: AskRequest,
  takeTurn?: TakeTurn,
): Promise<Reply> {
  const { query, topK, token, requestId, traceparent } = request;
  try {
    const response = await sendWithRetries(connection, {
      method: 'POST',
      path: ASK_PATH,
      headers: {
        'Content-Type': 'application/json',
        'X-Request-Id': requestId,
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(traceparent && { traceparent }),
      },
      // Exactly these two: FastAPI drops other fields silently, so a filter would only seem to work.
      body: JSON.stringify({ query, top_k: topK }),
      timeoutMs: settings.BACKEND_TIMEOUT_MS,
    });
    if (response.status >= 300) throw failureOf(response);
    // Once read, a reply takes several times the room, until its record is saved. So large ones wait as bytes.
    if (response.bytes > LARGE_BYTES) await takeTurn?.();
    return parseReply(response.body, settings.BACKEND_TEXT_KEY);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    // A retry has only the rest of the time, but the caller waited for all of it.
    if (error.outcome === 'deadline') throw deadlinePassed(settings.BACKEND_TIMEOUT_MS);
    throw new CallError(
      error.outcome,
      error.message,
      redact(error.detail ?? '', [query, token, sharedSecret(settings)]),
    );
  }
}

/** Retries only what the backend cannot have started: anything else may still be running there. */
async function sendWithRetries(connection: Connection, request: BackendRequest): Promise<BackendResponse> {
  const deadline = Date.now() + request.timeoutMs;
  for (let attempt = 0, timeoutMs = request.timeoutMs; ; attempt++, timeoutMs = deadline - Date.now()) {
    const result = await connection.send({ ...request, timeoutMs }).catch((error: unknown) => {
      if (error instanceof NotConnected && error.code === 'ECONNREFUSED') return error;
      throw error;
    });
    const asked = result instanceof NotConnected ? 0 : pauseAskedFor(result);
    const pause = asked + BACKOFF_MS * 2 ** attempt * (0.5 + Math.random());
    if (attempt === RETRIES || Date.now() + pause >= deadline) {
      if (result instanceof NotConnected) throw result;
      return result;
    }
    await sleep(pause, undefined, { ref: false });
  }
}

/** In milliseconds; Infinity if the response is final. */
function pauseAskedFor(response: BackendResponse): number {
  const seconds =
    response.status === 429 || response.status === 503 ? retryAfterSeconds(response) : undefined;
  return seconds !== undefined && seconds <= MAX_RETRY_AFTER_S ? seconds * 1000 : Infinity;
}
