import Router from '@koa/router';
import { z } from 'zod';
import { RECORD_KINDS, type RecordList } from '../../contract/record.ts';
import { isAdmitted, isAuditor, type Roles } from '../records/access.ts';
import { parseRecordId } from '../records/record-id.ts';
import type { Records } from '../records/records.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Context, Guard, State } from './context.ts';
import { keepPrivate, recordOpener, refuse, unavailable } from './record-access.ts';
import { Refusal } from './refusal.ts';

const VERDICTS = ['linked', 'reworded', 'differs', 'not_found', 'not_checked', 'closest'] as const;

const NO_AUDITOR =
  "Only a role in RECORDS_AUDITOR_ROLES may list another user's records. Leave out user to list your own.";

const listQuery = z.object({
  q: z.string().max(2000, 'q must be at most 2000 characters.').optional(),
  verdict: z.enum(VERDICTS, `verdict must be one of ${VERDICTS.join(', ')}.`).optional(),
  kind: z.enum(RECORD_KINDS, `kind must be one of ${RECORD_KINDS.join(', ')}.`).optional(),
  user: z.string().max(500, 'user must be at most 500 characters.').optional(),
  before: z
    .string()
    .refine(parseRecordId, 'before must be the "next" of the previous page.')
    .transform(parseRecordId)
    .optional(),
});

/** The routes that give a list of records, and one as it is stored. */
export function recordRoutes(
  records: Records,
  requireToken: Guard,
  roles: Roles,
  telemetry: Telemetry,
): Router<State> {
  const open = recordOpener(records, roles, telemetry);

  async function list(ctx: Context): Promise<void> {
    const { caller, requestId, address } = ctx.state;
    if (!isAdmitted(caller, roles)) refuse('forbidden');
    const { user, ...query } = queryOf(ctx);
    const auditor = isAuditor(caller, roles) || undefined;
    const isOwn = !user || user === caller.user || (!auditor && user === caller.username);
    const find = (whose?: string) =>
      records
        .list(caller, { ...query, user: whose })
        .catch((error: unknown) => unavailable(error, requestId, telemetry.log));

    let found: RecordList | 'forbidden' | 'records_unavailable' = 'forbidden';
    if (isOwn) found = await find();
    else {
      if (auditor) found = await find(user);
      const [outcome, recordIds] =
        typeof found === 'string' ? [found] : ['ok', found.records.map(({ id }) => id)];
      const line = { outcome, caller, requestId, address, listed: user, question: query.q, recordIds };
      if (!telemetry.audit.record({ event: 'list', ...line })) refuse('audit_failed');
    }
    if (found === 'forbidden') throw new Refusal(403, found, NO_AUDITOR);
    if (typeof found === 'string') refuse(found);
    ctx.body = { ...found, auditor };
  }

  return new Router<State>()
    .get('/records.json', requireToken, keepPrivate, list)
    .get('/records/:id.json', requireToken, keepPrivate, async (ctx) => {
      const { bytes } = await open(ctx, ctx.params.id);
      ctx.type = 'json';
      ctx.body = bytes;
    });
}

/** A form sends a field that was left empty, too. */
function queryOf(ctx: Context): z.output<typeof listQuery> {
  const given = [...ctx.URL.searchParams].map(([name, value]) => [name, value.trim() || undefined]);
  const { data, error } = listQuery.safeParse(Object.fromEntries(given));
  if (error) throw new Refusal(400, 'invalid_request', error.issues.map(({ message }) => message).join(' '));
  return data;
}
