import { z } from 'zod';
import type { Reply, ReplySource } from '../../evidence/reply.ts';
import { shorten } from '../../text/cut.ts';
import { isRecord, parseJson } from '../../text/json.ts';
import { backendError, contractBroken } from './failures.ts';

/** Where a passage may be, in the order tried. */
export const TEXT_KEYS = ['text', 'content', 'chunk_text', 'page_content', 'snippet'];

const NAMED_FIELDS = new Set(['doc_id', 'doc_title', 'score']);
const MAX_SOURCES = 100;
const MAX_FIELDS = 64;
const MAX_NESTED_CHARS = 1000;

const replySchema = z.object(
  {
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
  },
  'it is not a JSON object',
);

/** Parses the body of a 200. Throws a CallError for a failure or a broken contract: neither is an empty answer. */
export function parseReply(body: Uint8Array, textKey?: string): Reply {
  const json = parseJson(body);
  if (json === undefined) throw contractBroken('it is not JSON in UTF-8');
  if (isRecord(json) && !isEmpty(json.error))
    throw backendError(`HTTP 200 with an error: ${asText(json.error)}`);

  const reply = replySchema.safeParse(json);
  if (!reply.success) throw contractBroken(reply.error.issues[0]?.message ?? 'it has the wrong shape');
  const textKeys = textKey === undefined ? TEXT_KEYS : [textKey, ...TEXT_KEYS];
  return {
    answer: reply.data.answer.toWellFormed(),
    sources: reply.data.sources.map((source) =>
      parseSource(typeof source === 'string' ? { text: source } : source, textKeys),
    ),
  };
}

function parseSource(source: Record<string, unknown>, textKeys: string[]): ReplySource {
  const textKey = textKeys.find((key) => typeof source[key] === 'string' && source[key] !== '');
  const score = typeof source.score === 'string' && source.score.trim() ? Number(source.score) : source.score;
  return {
    id: label(source.doc_id),
    title: label(source.doc_title),
    score: typeof score === 'number' && Number.isFinite(score) ? score : undefined,
    text: textKey === undefined ? '' : asText(source[textKey]),
    fields: otherFields(source, textKey),
  };
}

function otherFields(source: Record<string, unknown>, textKey: string | undefined): ReplySource['fields'] {
  const fields: ReplySource['fields'] = [];
  for (const name of Object.keys(source)) {
    if (name === textKey || NAMED_FIELDS.has(name) || source[name] === null) continue;
    if (fields.push([name.toWellFormed(), fieldValue(source[name])]) === MAX_FIELDS) break;
  }
  return fields;
}

function label(value: unknown): string | undefined {
  return value == null || value === '' ? undefined : asText(value);
}

function fieldValue(value: unknown): unknown {
  if (typeof value === 'string') return value.toWellFormed();
  if (typeof value !== 'object') return value;
  const json = asText(value);
  return json !== '' && json.length <= MAX_NESTED_CHARS ? value : shorten(json, MAX_NESTED_CHARS);
}

function asText(value: unknown): string {
  if (typeof value === 'string') return value.toWellFormed();
  try {
    return JSON.stringify(value);
  } catch {
    // JSON.parse takes deeper nesting than JSON.stringify can write.
    return '';
  }
}

function isEmpty(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}
