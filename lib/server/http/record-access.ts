// What every route of the records goes through: who is admitted, the audit line, and the refusals.
import { isAdmitted, type Roles } from '../records/access.ts';
import type { RecordFile } from '../records/record-file.ts';
import { parseRecordId, type RecordId } from '../records/record-id.ts';
import type { Records } from '../records/records.ts';
import { faultOf } from '../records/volume.ts';
import type { Log } from '../telemetry/log.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Context, Guard, State } from './context.ts';
import { Refusal } from './refusal.ts';

const REFUSALS = {
  forbidden: [403, 'Your role may not use this service. Ask the operator to add it to ALLOWED_ROLES.'],
  record_not_found: [
    404,
    'There is no such record, or it is not yours. Check the link, and sign in as the user who asked.',
  ],
  record_damaged: [500, 'The file of this record is damaged. Ask the operator to restore it from a backup.'],
  records_unavailable: [
    503,
    'The records cannot be read now. Ask the operator to check RECORDS_DIR, then try again.',
  ],
  audit_failed: [
    503,
    'The audit log cannot be written, so nothing can be shown. Ask the operator to fix it, then try again.',
  ],
} as const;

type Reason = keyof typeof REFUSALS;

/** Gives the record of this id to the request's caller, or throws a Refusal. Either way, the attempt is audited. */
export type OpenRecord = (ctx: Context, id: string | undefined) => Promise<RecordFile>;

export function recordOpener(records: Records, roles: Roles, { audit, log }: Telemetry): OpenRecord {
  async function find(id: RecordId | undefined, { caller, requestId }: State): Promise<RecordFile | Reason> {
    if (!isAdmitted(caller, roles)) return 'forbidden';
    try {
      const file = id ? await records.open(id, caller) : 'unknown';
      if (file === 'unknown') return 'record_not_found';
      return file === 'damaged' ? 'record_damaged' : file;
    } catch (error) {
      return unavailable(error, requestId, log);
    }
  }

  return async (ctx, named = '') => {
    const { caller, requestId, address } = ctx.state;
    // Mail and chat take the sentence's last sign into a link.
    const id = parseRecordId(named.slice(0, named.search(/[^\p{L}\p{N}]|$/u)));
    const found = await find(id, ctx.state);
    const [outcome, sha256] = typeof found === 'string' ? [found] : ['ok', found.sha256];
    const record = id && { id: id.text, sha256 };
    if (!audit.record({ event: 'record', outcome, caller, requestId, address, record }))
      refuse('audit_failed');
    if (typeof found === 'string') refuse(found);
    // Of the first that is opened, which is the one in the path.
    if (!ctx.res.hasHeader('X-Record-Sha256')) ctx.set('X-Record-Sha256', found.sha256);
    return found;
  };
}

export function unavailable(error: unknown, requestId: string, log: Log): 'records_unavailable' {
  log.error({ request_id: requestId, cause: faultOf(error).cause }, 'RECORDS_DIR could not be read');
  return 'records_unavailable';
}

export const keepPrivate: Guard = (ctx, next) => {
  ctx.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
  return next();
};

export function refuse(reason: Reason): never {
  const [status, description] = REFUSALS[reason];
  throw new Refusal(status, reason, description);
}
