import getRawBody, { type RawBodyError } from 'raw-body';
import type { Context } from './context.ts';
import { Refusal } from './refusal.ts';

export async function readBody(ctx: Context, maxKib = 64): Promise<Buffer> {
  if (!/^(identity)?$/i.test(ctx.get('Content-Encoding'))) {
    throw new Refusal(415, 'unsupported_media_type', 'Send the body uncompressed.');
  }
  const length = ctx.headers['content-length'];
  return getRawBody(ctx.req, { limit: maxKib * 1024, length }).catch(({ type }: RawBodyError) => {
    // The rest drains unread: closing now would reset the client before it sees the refusal.
    ctx.req.resume();
    throw type === 'entity.too.large'
      ? new Refusal(413, 'body_too_large', `The body is larger than ${maxKib} KiB. Send less.`)
      : new Refusal(400, 'invalid_request', 'The body did not arrive whole. Send it again.');
  });
}
