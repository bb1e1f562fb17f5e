import { z } from 'zod';
import { type Reply, withoutReasoning } from '../../evidence/index.ts';
import { parseExactJson } from '../../text/exact-json.ts';
import { isRecord } from '../../text/json.ts';
import { decodeUtf8 } from '../../text/utf8.ts';
import { reportsFailure, saysItStoppedEarly } from './envelope.ts';
import { backendError, contractBroken } from './failures.ts';
import { isProviderError } from './provider-error.ts';
import { parseSource } from './source.ts';

/** Where a passage may be, in the order tried. */
export const TEXT_KEYS = ['text', 'content', 'chunk_text', 'page_content', 'snippet'];

export function textKeysOf(configured: string | undefined): string[] {
  return configured === undefined ? TEXT_KEYS : [configured, ...TEXT_KEYS];
}

const MAX_SOURCES = 100;

const replySchema = z.object({
  answer: z.string('"answer" is missing or is not a string'),
  sources: z
    .array(
      z.custom<string | Record<string, unknown>>(
        (source) => typeof source === 'string' || isRecord(source),
        'an item of "sources" is not an object',
      ),
      '"sources" is missing or is not a list',
    )
    .max(MAX_SOURCES, `"sources" has more than ${MAX_SOURCES} items`),
});

/** Parses the body of a 200. Throws a CallError for a failure or a broken contract: neither is an empty answer. */
export function parseReply(body: Uint8Array, textKey?: string): Reply {
  const json = parseExactJson(decodeUtf8(body) ?? '');
  if (json === undefined) throw contractBroken('it is not JSON in UTF-8');
  if (!isRecord(json)) throw contractBroken('it is not a JSON object');
  if (reportsFailure(json)) throw backendError('HTTP 200 with an error');

  const { data, error } = replySchema.safeParse(json);
  if (!data) throw contractBroken(error.issues[0]?.message ?? 'it has the wrong shape');
  const said = withoutReasoning(data.answer);
  if (isProviderError(said)) throw backendError('HTTP 200 with an error as its answer');

  const textKeys = textKeysOf(textKey);
  return {
    answer: data.answer.toWellFormed(),
    ...(saysItStoppedEarly(json) && { incomplete: true }),
    ...(json.truncated === true && { contextTruncated: true }),
    sources: data.sources.map((source) =>
      parseSource(typeof source === 'string' ? { text: source } : source, textKeys),
    ),
  };
}
