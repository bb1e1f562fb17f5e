import type { IncomingMessage } from 'node:http';
import { decodeStrictly } from '../../text/decode.ts';
import { parseJson } from '../../text/json.ts';
import type { Context } from './context.ts';
import { Refusal } from './refusal.ts';

const MAX_BYTES = 64 * 1024;
const MAX_DEPTH = 32;

/** The request's JSON body. A Refusal with the code `invalid_json` means that it could not be parsed. */
export async function readJson(ctx: Context): Promise<unknown> {
  const type = ctx.get('Content-Type');
  if (!/^application\/json\s*(;|,|$)/i.test(type)) {
    throw new Refusal(
      415,
      'unsupported_media_type',
      'Send JSON, with the header "Content-Type: application/json".',
    );
  }
  if (!/^(identity)?$/i.test(ctx.get('Content-Encoding'))) {
    throw new Refusal(415, 'unsupported_media_type', 'Send the body uncompressed.');
  }
  const bytes = await readBytes(ctx.req);
  const text = decodeStrictly(bytes);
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

function readBytes(request: IncomingMessage): Promise<Buffer> {
  const tooLarge = (): Refusal =>
    new Refusal(413, 'body_too_large', 'The body is larger than 64 KiB. Send less.');
  if (Number(request.headers['content-length']) > MAX_BYTES) return Promise.reject(tooLarge());
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', function collect(chunk: Buffer) {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= MAX_BYTES) return;
      // The rest drains unread: closing now would reset the client before it sees the refusal.
      request.off('data', collect);
      reject(tooLarge());
    });
    // Emptied, since these listeners live as long as the call waits.
    request.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
    request.on('error', () =>
      reject(new Refusal(400, 'invalid_request', 'The body did not arrive whole. Send it again.')),
    );
  });
}

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(depth - 1, inner));
}
