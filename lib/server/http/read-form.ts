import type { Context } from './context.ts';
import { readBody } from './read-body.ts';
import { Refusal } from './refusal.ts';

const FORM = 'application/x-www-form-urlencoded';

export async function readForm(ctx: Context): Promise<URLSearchParams> {
  if (!ctx.is(FORM)) {
    throw new Refusal(400, 'invalid_request', `Send a form, with the header "Content-Type: ${FORM}".`);
  }
  return new URLSearchParams((await readBody(ctx)).toString());
}
