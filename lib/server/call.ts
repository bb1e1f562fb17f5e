import type { Caller } from './caller.ts';
import type { AuditEvent } from './telemetry/audit.ts';
import type { Trace } from './telemetry/tracing.ts';

/** One authenticated MCP request. The same object goes from the socket to the backend. */
export interface Call {
  requestId: string;
  caller: Caller;
  address: string;
  publicUrl: string;
  trace?: Trace;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  /** Absent unless the client asked for progress. */
  onProgress?: (message: string) => void;
  /** Whether a view will draw the result: the card, or one of our pages. */
  wantsDisplay?: boolean;
  /** A handler adds what the call's audit line should say. */
  audit: Pick<
    AuditEvent,
    'outcome' | 'question' | 'sources' | 'warnings' | 'notices' | 'verdicts' | 'record'
  >;
  /** Set by the pipeline once it has audited the call. */
  outcome?: string;
}
