import { ASK_PATH } from '../../server/backend/ask.ts';
import { type Finding, verdicts } from '../finding.ts';
import type { Body, OpenApi } from './openapi.ts';

const { pass, warn, fail, skip } = verdicts('contract');

const SENT = { query: ['string'], top_k: ['integer', 'number'] };
const READ = { answer: ['string'], sources: ['array'] };

export const MATCH_THE_CONTRACT =
  'No setting renames a field: the backend, or an adapter before it, must take {query, top_k} and return {answer, sources}.';

/** Compares what the backend declares with what the sidecar sends and reads. */
export function checkContract(api: OpenApi | undefined): Finding {
  if (!api) return skip('The backend publishes no /openapi.json, so the checks below rely on probes.');
  const { request, reply } = api.get(ASK_PATH) ?? {};
  if (!request?.fields.size) return skip(`/openapi.json does not describe the request of ${ASK_PATH}.`);

  const unsent = request.required.filter((name) => !Object.hasOwn(SENT, name));
  const faults = [
    ...(request.mediaType.includes('json') ? [] : [`The request is ${request.mediaType}, not JSON.`]),
    ...mismatches('request', request, SENT),
    ...unsent.map((name) => `The request requires "${name}", which the sidecar does not send.`),
    ...(reply?.fields.size ? mismatches('reply', reply, READ) : []),
  ];
  if (faults.length > 0) return fail(faults.join(' '), MATCH_THE_CONTRACT);

  const { minimum = 1, maximum = 20 } = request.fields.get('top_k') ?? {};
  const { minLength = 1, maxLength = 2000 } = request.fields.get('query') ?? {};
  if (minimum > 1 || maximum < 20 || minLength > 1 || maxLength < 2000) {
    return warn(
      `The backend takes a top_k of ${minimum} to ${maximum} and a query of ${minLength} to ${maxLength} characters, and will refuse calls beyond that.`,
      "Widen its bounds to the tool's: 1 to 20, and 1 to 2000.",
    );
  }
  return pass(`/openapi.json declares {query, top_k}${reply?.fields.size ? ' and {answer, sources}' : ''}.`);
}

function mismatches(part: string, { fields }: Body, expected: Record<string, string[]>): string[] {
  return Object.entries(expected).flatMap(([name, types]) => {
    const field = fields.get(name);
    if (!field) return [`The ${part} has no field "${name}"; it has ${[...fields.keys()].join(', ')}.`];
    if (field.type === undefined || types.includes(field.type)) return [];
    return [`"${name}" in the ${part} is of type ${field.type}, not ${types[0]}.`];
  });
}
