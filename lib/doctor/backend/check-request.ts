import type { BackendResponse, Connection } from '../../server/backend/connection.ts';
import { type Finding, verdicts } from '../finding.ts';
import { probeAsk, refusedFields, SENT, wantsToken } from './probe.ts';

const { pass, warn, fail, skip } = verdicts('request');

export const MATCH_THE_CONTRACT =
  'No setting renames a field: the backend, or an adapter before it, must take {query, top_k} and return {answer, sources}.';

/** Reads from probes which fields the route really takes. FastAPI would drop an unknown one in silence. */
export async function checkRequest(
  connection: Connection,
  token: string | undefined,
  probe: BackendResponse,
): Promise<Finding> {
  if (wantsToken(probe)) return skip('The ask route shows its fields only to a token that it accepts.');
  const fields = refusedFields(probe);
  if (!fields)
    return skip(`The ask route answered a bad request with HTTP ${probe.status}, and named no field.`);
  const faults = [
    ...SENT.filter((name) => !fields.includes(name)).map((name) => `The ask route does not read "${name}".`),
    ...fields
      .filter((name) => !SENT.includes(name))
      .map((name) => `It requires "${name}", which the sidecar does not send.`),
  ];
  if (faults.length > 0) return fail(faults.join(' '), MATCH_THE_CONTRACT);

  for (const [name, largest, valid] of [
    ['top_k', 'a top_k of 20', { top_k: 20 }],
    ['query', 'a query of 2000 characters', { query: '问'.repeat(2000) }],
  ] as const) {
    if (refusedFields(await probeAsk(connection, token, valid))?.includes(name)) {
      return warn(`The ask route refuses ${largest}, which the tool allows.`, "Widen the backend's bounds.");
    }
  }
  return pass('The ask route reads query and top_k, and requires nothing else.');
}
