import { LOCATOR_KEYS, isStatusKey } from '../../evidence/index.ts';
import { ASK_PATH } from '../../server/backend/ask.ts';
import { HEALTH_PATH } from '../../server/backend/probe.ts';
import { INNER_ID_KEYS, INNER_TITLE_KEYS, NAMED_FIELDS } from '../../server/backend/source.ts';
import { type Finding, verdicts } from '../finding.ts';
import { listing } from './listing.ts';
import type { OpenApi } from './openapi.ts';
import type { SentField } from './sent-fields.ts';

const { pass, skip } = verdicts('unused');

const INNER_KEYS = new Set([...INNER_ID_KEYS, ...INNER_TITLE_KEYS]);

export interface Offered {
  api: OpenApi | undefined;
  /** Undefined if no question was answered. */
  fields: SentField[] | undefined;
}

/** Lists what the backend offers and the sidecar does not use, so that an operator can tell the maintainers. */
export function checkUnused(
  { api, fields }: Offered,
  used: { loginPath: string; textKeys: string[] },
): Finding {
  if (!api && !fields) return skip('Without /openapi.json or an answer, nothing shows what else is offered.');
  const lists = [
    api && `Routes: ${listing(unusedRoutes(api, used.loginPath))}.`,
    api && `Request fields: ${listing(unsentFields(api))}.`,
    fields && `Source fields, only passed on: ${listing(unreadFields(fields, used.textKeys))}.`,
  ];
  const lead = 'The sidecar does not use these; tell its maintainers if you need one.';
  return pass([lead, ...lists].filter(Boolean).join(' '));
}

function unusedRoutes(api: OpenApi, loginPath: string): string[] {
  const used = [`POST ${ASK_PATH}`, `POST ${loginPath}`, `GET ${HEALTH_PATH}`];
  return [...api]
    .flatMap(([path, { methods }]) => methods.map((method) => `${method} ${path}`))
    .filter((route) => !used.includes(route));
}

function unsentFields(api: OpenApi): string[] {
  return [...(api.get(ASK_PATH)?.request?.fields.keys() ?? [])].filter(
    (name) => name !== 'query' && name !== 'top_k',
  );
}

function unreadFields(fields: SentField[], textKeys: string[]): string[] {
  return fields
    .filter(({ name }) => !textKeys.includes(name) && !LOCATOR_KEYS.has(name) && !isStatusKey(name))
    .filter(({ name, inner }) => !(inner ? INNER_KEYS : NAMED_FIELDS).has(name))
    .map(({ name }) => name);
}
