import { hasAllowedRole } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import { CallError } from '../call-error.ts';
import { describeBug } from '../telemetry/log.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Call } from '../call.ts';

/** What a call asks for. `name` is from our catalogue, never the client's text: it becomes a metric's label. */
export interface Target {
  method: string;
  name: string;
}

/** Every tool call, resource read and prompt passes here. It fails only with a CallError that quotes the request id. */
export type Pipeline = <T>(call: Call, target: Target, handler: () => T | Promise<T>) => Promise<T>;

const FORBIDDEN = 'Your role may not use this service. Ask the operator to add it to ALLOWED_ROLES.';
const AUDIT_FAILED =
  'The audit log cannot be written, so no result can be given. Ask the operator to fix it, then try again.';
const INTERNAL = 'The sidecar failed unexpectedly. Ask the operator to read its log.';

export function createPipeline(
  settings: Pick<Settings, 'ALLOWED_ROLES'>,
  { audit, log, metrics, tracing }: Telemetry,
): Pipeline {
  function asCallError(error: unknown, { requestId }: Call): CallError {
    if (error instanceof CallError) return error;
    log.error({ request_id: requestId, ...describeBug(error) }, 'a call failed unexpectedly');
    return new CallError('internal_error', INTERNAL);
  }

  return async (call, { method, name }, handler) => {
    const { caller, requestId, address } = call;
    const startedAt = performance.now();
    const span = tracing.start(`${method} ${name}`, 'server', call.trace);
    call.trace = span.trace;

    let ending;
    try {
      // Before the name and the arguments are looked at, so that a refusal says nothing about either.
      if (!hasAllowedRole(caller, settings.ALLOWED_ROLES)) throw new CallError('forbidden', FORBIDDEN);
      // The backend is not asked for an answer that could not go out.
      if (!audit.flush()) throw new CallError('audit_failed', AUDIT_FAILED);
      ending = { value: await handler() };
    } catch (error) {
      ending = asCallError(error, call);
      call.audit.outcome = ending.outcome;
    }

    const durationMs = performance.now() - startedAt;
    if (
      !audit.record({
        event: 'call',
        requestId,
        caller,
        address,
        method,
        tool: name,
        durationMs,
        ...call.audit,
      })
    ) {
      ending = new CallError('audit_failed', AUDIT_FAILED);
    }
    const outcome = ending instanceof CallError ? ending.outcome : call.audit.outcome;
    call.outcome = outcome;
    metrics.call(name, outcome);
    span.end(
      { 'mcp.method.name': method, 'gen_ai.tool.name': name, 'request.id': requestId, outcome },
      ending instanceof CallError,
    );
    if (!(ending instanceof CallError)) return ending.value;

    // A joined question ran under another call's id, so the cause is logged under the id that this caller sees.
    log[ending.detail ? 'warn' : 'info'](
      { request_id: requestId, tool: name, outcome, detail: ending.detail },
      'call failed',
    );
    throw new CallError(ending.outcome, `${ending.message} (request ${requestId})`);
  };
}
