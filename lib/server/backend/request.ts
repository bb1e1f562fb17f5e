import { setTimeout as sleep } from 'node:timers/promises';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import type { Settings } from '../config/settings.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { BackendRequest, BackendResponse, Connection } from './connection.ts';
import { deadlinePassed, NotConnected } from './failures.ts';
import { failureOf, retryAfterSeconds } from './status.ts';

const RETRIES = 2;
const BACKOFF_MS = 200;
const MAX_RETRY_AFTER_S = 5;

export interface Backend {
  connection: Connection;
  settings: Settings;
  /** `doctor` has none. */
  telemetry?: Telemetry;
  /** Hears of each token that the ask route answers with 401. */
  onRefused?: (token: string) => void;
}

export type Sender = Pick<Call, 'requestId' | 'trace'>;

interface Route<T> {
  path: string;
  /** The setting that names the route, if one does. */
  setting?: string;
  /** The body of a POST. Without one, the request is a GET. */
  json?: object;
  timeoutMs: number;
  /** Parses the body of a 2xx. */
  read(body: Buffer): T;
}

/** One request in a caller's name. It is timed and logged even if its callers have left. It fails with a CallError. */
export async function request<T>(
  { connection, telemetry, onRefused }: Backend,
  { requestId, trace }: Sender,
  token: string | undefined,
  route: Route<T>,
): Promise<T> {
  const { path, setting, json, timeoutMs } = route;
  const method = json ? 'POST' : 'GET';
  const startedAt = performance.now();
  const span = telemetry?.tracing.start(`${method} ${path.split('?', 1)[0]}`, 'client', trace);
  const headers = {
    'X-Request-Id': requestId,
    ...(json && { 'Content-Type': 'application/json' }),
    ...(token && { Authorization: `Bearer ${token}` }),
    ...span?.trace,
  };
  let outcome = 'ok';
  try {
    const body = json && JSON.stringify(json);
    const response = await sendWithRetries(connection, { method, path, headers, body, timeoutMs });
    // Another route may be closed to a token that can ask.
    if (response.status === 401 && token && !setting) onRefused?.(token);
    if (response.status >= 300) throw failureOf(response, setting);
    return route.read(response.body);
  } catch (error) {
    outcome = error instanceof CallError ? error.outcome : 'internal_error';
    // A retry has only the rest of the time, but the caller waited for all of it.
    throw outcome === 'deadline' ? deadlinePassed(timeoutMs) : error;
  } finally {
    const ms = performance.now() - startedAt;
    // The histogram is of LLM runs, which look-ups would hide.
    if (!setting) telemetry?.metrics.backendRequest(outcome, ms / 1000);
    span?.end({ 'request.id': requestId, outcome }, outcome !== 'ok');
    telemetry?.log[outcome === 'ok' ? 'debug' : 'warn'](
      { request_id: requestId, outcome, duration_ms: Math.round(ms) },
      'backend request ended',
    );
  }
}

/** Retries only what the backend cannot have started: anything else may still be running there. */
async function sendWithRetries(connection: Connection, sent: BackendRequest): Promise<BackendResponse> {
  const deadline = Date.now() + sent.timeoutMs;
  for (let attempt = 0, timeoutMs = sent.timeoutMs; ; attempt++, timeoutMs = deadline - Date.now()) {
    const result = await connection.send({ ...sent, timeoutMs }).catch((error: unknown) => {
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
