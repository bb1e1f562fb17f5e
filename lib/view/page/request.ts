import { address } from './site.ts';

/** Why a request gave nothing. The page words it by its outcome, and never reads a message. */
export class Fault extends Error {
  override name = 'Fault';
  /** A route's `error`, a tool's outcome, or one of the page's own: `offline` and `not_the_sidecar`. */
  readonly outcome: string;
  readonly requestId: string | undefined;
  readonly retryAfterS: number;

  constructor(outcome: string, response?: Response) {
    super(outcome);
    this.outcome = outcome;
    this.requestId = response?.headers.get('X-Request-Id') ?? undefined;
    this.retryAfterS = Number(response?.headers.get('Retry-After')) || 0;
  }
}

/** Who asks, and how to tell that nobody waits any more. */
export interface Attempt {
  token?: string;
  signal?: AbortSignal;
}

/** Sends a request to the sidecar: a POST if it has a body. A refusal is thrown as a Fault. */
export async function request(path: string, { token, signal }: Attempt, body?: object): Promise<Response> {
  const headers = new Headers({ Accept: 'application/json' });
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (body) headers.set('Content-Type', 'application/json');
  const response = await fetch(address(path), {
    method: body ? 'POST' : 'GET',
    headers,
    body: JSON.stringify(body),
    redirect: 'error',
    signal,
  }).catch(() => {
    throw new Fault('offline');
  });
  if (response.ok) return response;
  // The sidecar and a proxy before it each say this in a form of their own.
  if (response.status === 413) throw new Fault('invalid', response);
  const { error } = await readJson<{ error?: unknown }>(response);
  throw new Fault(typeof error === 'string' ? error : 'not_the_sidecar', response);
}

/** The shape is the caller's word: the script and the sidecar are built together. */
export async function readJson<T extends object>(response: Response): Promise<T> {
  const reply: unknown = await response.json().catch(() => undefined);
  if (typeof reply !== 'object' || reply === null) throw new Fault('not_the_sidecar', response);
  return reply as T;
}
