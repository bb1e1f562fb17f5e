import { z } from 'zod';
import { type Fields, type Reply, type ReplySource, withoutReasoning } from '../../evidence/index.ts';
import { parseExactJson } from '../../text/exact-json.ts';
import { isRecord } from '../../text/json.ts';
import { decodeUtf8 } from '../../text/utf8.ts';
import type { Settings } from '../config/settings.ts';
import { reportsFailure, saysItStoppedEarly } from './envelope.ts';
import { backendError, contractBroken } from './failures.ts';
import { countedFromOne } from './first-page.ts';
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
  sources: z.array(
    z.union(
      [z.string().transform((text) => ({ text })), z.custom<Fields>(isRecord)],
      'an item of "sources" is not an object',
    ),
    '"sources" is missing or is not a list',
  ),
});

type Reading = Partial<Pick<Settings, 'BACKEND_TEXT_KEY' | 'BACKEND_FIRST_PAGE'>>;

/** Parses the ask route's 200. Throws a CallError for a failure or a broken contract: neither is an empty answer. */
export function parseReply(body: Uint8Array, settings: Reading = {}): Reply {
  const json = parseBody(body);
  if (!isRecord(json)) throw contractBroken('it is not a JSON object');
  const { data, error } = replySchema.safeParse(json);
  if (!data) throw contractBroken(error.issues[0]?.message ?? 'it has the wrong shape');

  const sources = parseSources(data.sources, settings);
  if (isProviderError(withoutReasoning(data.answer), sources))
    throw backendError('HTTP 200 with an error as its answer');
  return {
    answer: data.answer.toWellFormed(),
    ...(saysItStoppedEarly(json) && { incomplete: true }),
    ...(json.truncated === true && { contextTruncated: true }),
    sources,
  };
}

/** The JSON of any route's 200, unless it reports a failure. */
export function parseBody(body: Uint8Array): unknown {
  const json = parseExactJson(decodeUtf8(body) ?? '');
  if (json === undefined) throw contractBroken('it is not JSON in UTF-8');
  if (isRecord(json) && reportsFailure(json)) throw backendError('HTTP 200 with an error');
  return json;
}

export function parseSources(sources: Fields[], settings: Reading): ReplySource[] {
  if (sources.length > MAX_SOURCES) throw contractBroken(`it has more than ${MAX_SOURCES} sources`);
  const textKeys = textKeysOf(settings.BACKEND_TEXT_KEY);
  return sources.map((source) =>
    parseSource(settings.BACKEND_FIRST_PAGE === 0 ? countedFromOne(source) : source, textKeys),
  );
}
