import { ASK_PATH } from '../../server/backend/ask.ts';
import { type Finding, verdicts } from '../finding.ts';
import { listing } from './listing.ts';
import type { DeclaredRoute } from './openapi.ts';
import { SENT } from './probe.ts';

const { pass, skip } = verdicts('unused');

/** Lists what the backend offers and the sidecar does not use, so that an operator can tell the maintainers. */
export function checkUnused(api: DeclaredRoute[], usedPaths: (string | undefined)[]): Finding {
  if (api.length === 0) return skip('Without /openapi.json, nothing shows what else is offered.');
  const used = [ASK_PATH, ...usedPaths.map((path) => path?.split('?')[0])];
  const routes = api.flatMap(({ method, path }) => (used.includes(path) ? [] : `${method} ${path}`));
  const fields = api.flatMap((route) => (route.path === ASK_PATH ? route.fields : []));
  return pass(
    'The sidecar does not use these; tell its maintainers if you need one. ' +
      `Routes: ${listing(routes)}. Request fields: ${listing(fields.filter((name) => !SENT.includes(name)))}.`,
  );
}
