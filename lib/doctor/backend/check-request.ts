import type { BackendResponse } from '../../server/backend/connection.ts';
import { type Finding, verdicts } from '../finding.ts';
import { MATCH_THE_CONTRACT } from './check-contract.ts';
import { refusedFields, wantsToken } from './probe.ts';

const { pass, fail, skip } = verdicts('request');

const SENT = ['query', 'top_k'];

/** Reads from a probe which fields the route really takes. FastAPI would drop an unknown one in silence. */
export function checkRequest(probe: BackendResponse, { declared }: { declared: boolean }): Finding {
  if (wantsToken(probe)) return skip('The ask route shows its fields only to a token that it accepts.');
  const fields = refusedFields(probe);
  if (!fields)
    return skip(`The ask route answered a bad request with HTTP ${probe.status}, and named no field.`);
  // A backend may report only its first error, so silence does not overrule /openapi.json.
  const unread = declared ? [] : SENT.filter((name) => !fields.includes(name));
  const faults = [
    ...unread.map((name) => `The ask route does not read "${name}".`),
    ...fields
      .filter((name) => !SENT.includes(name))
      .map((name) => `It requires "${name}", which the sidecar does not send.`),
  ];
  return faults.length > 0
    ? fail(faults.join(' '), MATCH_THE_CONTRACT)
    : pass('The ask route reads query and top_k, and requires nothing else.');
}
