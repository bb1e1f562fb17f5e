import type { Caller } from '../caller.ts';
import type { HangUp } from '../questions/hang-up.ts';

/** One authenticated HTTP request on its way through the protocol and the pipeline. */
export interface Call {
  requestId: string;
  caller: Caller;
  address: string;
  traceparent: string | undefined;
  hangUp: HangUp;
  /** Set by the pipeline once it has audited the call. */
  outcome?: string;
}
