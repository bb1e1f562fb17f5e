import { SERVER_NAME } from '../product.ts';

/** Why a call gave no result, as a tool error, the audit log and the metrics name it. */
export type FailedOutcome =
  | 'invalid'
  | 'forbidden'
  | 'not_found'
  | 'rate_limited'
  | 'busy'
  | 'stopping'
  | 'hung_up'
  | 'unreachable'
  | 'deadline'
  | 'token_refused'
  | 'request_refused'
  | 'backend_error'
  | 'contract_broken'
  | 'records_unavailable'
  | 'audit_failed'
  | 'internal_error';

/** The `_meta` key under which a tool error names its outcome, for programs such as the bridge. */
export const OUTCOME_META_KEY = `${SERVER_NAME}/outcome`;
