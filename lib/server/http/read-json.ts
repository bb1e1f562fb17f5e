import { isUtf8 } from 'node:buffer';
import { nestsDeeperThan, parseJson } from '../../text/json.ts';
import type { Context } from './context.ts';
import { readBody } from './read-body.ts';
import { Refusal } from './refusal.ts';

const MAX_DEPTH = 32;

/** The request's JSON body. A Refusal with the code `invalid_json` means that it could not be parsed. */
export async function readJson(ctx: Context, maxKib?: number): Promise<unknown> {
  const type = ctx.get('Content-Type');
  if (!/^application\/json\s*(;|,|$)/i.test(type)) {
    throw new Refusal(
      415,
      'unsupported_media_type',
      'Send JSON, with the header "Content-Type: application/json".',
    );
  }
  const bytes = await readBody(ctx, maxKib);
  const text = isUtf8(bytes) ? new TextDecoder().decode(bytes) : undefined;
  // Some GBK text happens to be valid UTF-8, and then only its label gives it away.
  if (text === undefined || (/charset="?(gb|big5)/i.test(type) && text.length !== bytes.length)) {
    throw new Refusal(
      400,
      'invalid_json',
      'The body is not UTF-8; a Chinese Windows shell sends GBK. Encode it as UTF-8.',
    );
  }
  const body = parseJson(text);
  if (body === undefined) {
    throw new Refusal(400, 'invalid_json', 'The body is not valid JSON. Check its quotes and commas.');
  }
  if (nestsDeeperThan(MAX_DEPTH, body)) {
    throw new Refusal(
      400,
      'invalid_request',
      `The body is nested deeper than ${MAX_DEPTH} levels. Flatten it.`,
    );
  }
  return body;
}
