import type { Caller } from '../caller.ts';

/** One authenticated HTTP request on its way through the protocol and the pipeline. */
export interface Call {
  requestId: string;
  caller: Caller;
  address: string;
  publicUrl: string;
  traceparent: string | undefined;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  /** Set by the pipeline once it has audited the call. */
  outcome?: string;
}
