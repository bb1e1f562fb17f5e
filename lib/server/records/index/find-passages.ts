// From a URI to the caller's own record that holds it.
import type { AnswerRecord, DraftQuestion } from '../../../contract/record.ts';
import type { Source } from '../../../contract/result.ts';
import { answerUriOf, saysNotInForce, statusOf, wholeTextOf } from '../../../evidence/index.ts';
import type { Citation } from '../citations.ts';
import type { Found } from '../record-file.ts';
import { type RecordId, timeOf } from '../record-id.ts';
import { VolumeError } from '../volume.ts';
import type { RecordIndex } from './record-index.ts';
import type { Shelf } from './shelf.ts';
import { keyOf } from './summary.ts';

// Well within the time that clients wait for a call.
const PATIENCE_MS = 20_000;

export const MAX_PASSAGES_CHARS = 500_000;

/** A passage as it was last retrieved. Only one from a record has its `source` and the question that found it. */
export interface Passage extends Citation {
  uri: string;
  source?: Source;
  foundBy?: Omit<DraftQuestion, 'sources'>;
}

/** Each URI that is sought, with the latest passage that is known for it so far. */
export type Sought = Map<string, Passage | undefined>;

/**
 * Puts in each passage that a record on the shelf holds, unless a later one is known. It stops past
 * MAX_PASSAGES_CHARS. False if some record could not be read.
 */
export async function findPassages(
  sought: Sought,
  shelf: Shelf,
  index: RecordIndex,
  read: (id: RecordId) => Promise<Found>,
): Promise<boolean> {
  const readUntil = performance.now() + PATIENCE_MS;
  const knownSince = (uri: string) => Date.parse(sought.get(uri)?.retrieved ?? '') || 0;
  let isWhole = !shelf.isPartial;

  for (const entry of shelf.uris.mayHold([...sought.keys()].map(keyOf))) {
    // No record holds a retrieval that is later than itself.
    const wanted = [...sought.keys()].filter((uri) => timeOf(entry.id) >= knownSince(uri));
    if (wanted.length === 0) break;
    if (!entry.summary) {
      if (performance.now() > readUntil) throw new VolumeError('its index is still being built');
      await index.update(shelf, entry).catch((error: unknown) => {
        if (error instanceof VolumeError) throw error;
        isWhole = false;
      });
    }
    if (!wanted.some((uri) => entry.summary?.uris.includes(keyOf(uri)))) continue;
    const file = await read(shelf.idOf(entry));
    if (typeof file === 'string') continue;
    for (const uri of wanted) {
      const passage = passageIn(file.record, uri);
      if (passage && Date.parse(passage.retrieved) >= knownSince(uri)) sought.set(uri, passage);
    }
    if (charsIn([...sought.values()]) > MAX_PASSAGES_CHARS) break;
  }
  return isWhole;
}

export function charsIn(passages: (Passage | undefined)[]): number {
  return passages.reduce((sum, passage) => sum + (passage?.text.length ?? 0), 0);
}

/** A draft retrieves nothing, so it passes on when and by which question its sources were found. */
function passageIn(record: AnswerRecord, uri: string): (Passage & { retrieved: string }) | undefined {
  const { time, question, top_k, answer, answer_sha256, retrieved, questions } = record;
  if (uri === answerUriOf(answer_sha256))
    return { uri, text: answer, sha256: answer_sha256, retrieved: time };
  const sources = record.sources.filter((source) => source.uri === uri);
  const source = sources.find((one) => saysNotInForce(statusOf(one) ?? '')) ?? sources[0];
  if (!source) return undefined;
  return {
    ...wholeTextOf(source),
    uri,
    source,
    retrieved: retrieved?.[source.n - 1] ?? time,
    foundBy: top_k ? { question, top_k } : questions?.find((asked) => asked.sources.includes(source.n)),
  };
}
