// The passages behind URIs: from the last hour's citations, and from the caller's own records.
import type { Notice } from '../../contract/notice.ts';
import { isOurUri } from '../../evidence/index.ts';
import { CallError } from '../call-error.ts';
import type { Call } from '../call.ts';
import type { Passage, Sought } from '../records/index/find-passages.ts';
import { faultOf } from '../records/volume.ts';
import type { Services } from './services.ts';

const OLD_AFTER_MS = 30 * 24 * 60 * 60_000;

export const SEARCH_AGAIN = 'Search again with search_regulations, and use a uri from the new result.';

/** Undefined stands for unknown, expired and someone else's alike. */
export async function lookUp(
  uris: string[],
  { caller }: Call,
  { citations, records }: Services,
): Promise<(Passage | undefined)[]> {
  const sought: Sought = new Map();
  for (const uri of new Set(uris.filter(isOurUri))) {
    const citation = await citations.get(caller, uri);
    sought.set(uri, citation && { ...citation, uri });
  }
  await records?.findPassages(sought, caller).catch((error: unknown) => {
    if (![...sought.values()].includes(undefined)) return;
    throw new CallError(
      'records_unavailable',
      'The records that hold older sources cannot be read now. Try again in a minute, or search again.',
      `RECORDS_DIR: ${faultOf(error).cause}`,
    );
  });
  return uris.map((uri) => sought.get(uri));
}

export async function findPassage(uri: string, call: Call, services: Services): Promise<Passage> {
  const [passage] = await lookUp([uri], call, services);
  if (!passage) throw new CallError('not_found', `This source is unknown or has expired. ${SEARCH_AGAIN}`);
  call.audit.sources = [passage];
  return passage;
}

/** `source` is its number, where there are several. */
export function noticesOfAge({ retrieved }: Passage, source?: number): Notice[] {
  if (!retrieved || Date.now() - Date.parse(retrieved) <= OLD_AFTER_MS) return [];
  const message = `${source ? `Source [${source}]` : 'This source'} was last retrieved on ${retrieved.slice(0, 10)}, and the law may have changed since. Search again to see.`;
  return [{ code: 'old_source', source, date: retrieved, message }];
}
