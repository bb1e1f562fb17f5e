import type { Settings } from '../config/settings.ts';
import { CallError } from '../call-error.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { ask, ASK_PATH, type AskRequest } from './ask.ts';
import type { Connection } from './connection.ts';
import type { TakeTurn } from './turns.ts';
import type { Reply } from '../../evidence/index.ts';

/** `ask`, timed, traced and logged. It reports even a request whose callers have all left. */
export function observedAsk(
  connection: Connection,
  settings: Settings,
  { log, metrics, tracing }: Telemetry,
  takeTurn: TakeTurn,
) {
  return async (request: AskRequest): Promise<Reply> => {
    const startedAt = performance.now();
    const span = tracing.start(`POST ${ASK_PATH}`, 'client', request.traceparent);
    let outcome = 'ok';
    try {
      return await ask(connection, settings, { ...request, traceparent: span.traceparent }, takeTurn);
    } catch (error) {
      outcome = error instanceof CallError ? error.outcome : 'internal_error';
      throw error;
    } finally {
      const ms = performance.now() - startedAt;
      metrics.backendRequest(outcome, ms / 1000);
      span.end({ 'request.id': request.requestId, outcome }, outcome !== 'ok');
      log[outcome === 'ok' ? 'debug' : 'warn'](
        { request_id: request.requestId, outcome, duration_ms: Math.round(ms) },
        'backend request ended',
      );
    }
  };
}
