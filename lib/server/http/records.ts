import Router from '@koa/router';
import { errorCode } from '../../errors.ts';
import { EXPORT_POLICY, exportHtml } from '../../view/export.tsx';
import { languageFor } from '../../view/language.ts';
import { type Caller, hasAllowedRole } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { RecordFile } from '../records/record-file.ts';
import { parseRecordId, type RecordId } from '../records/record-id.ts';
import type { Records } from '../records/records.ts';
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
    'The audit log cannot be written, so no record can be opened. Ask the operator to fix it, then try again.',
  ],
} as const;

type Reason = keyof typeof REFUSALS;

/** The routes that give a record, its export, and the list of a caller's own. */
export function recordRoutes(
  records: Records,
  requireToken: Guard,
  { ALLOWED_ROLES }: Pick<Settings, 'ALLOWED_ROLES'>,
  { audit, log }: Telemetry,
): Router<State> {
  // An auditor may read records without being allowed to ask.
  const isAdmitted = (caller: Caller) => hasAllowedRole(caller, ALLOWED_ROLES) || records.isReader(caller);

  function unavailable({ requestId }: State, error: unknown): Reason {
    log.error({ request_id: requestId, cause: errorCode(error) }, 'RECORDS_DIR could not be read');
    return 'records_unavailable';
  }

  async function find(id: RecordId | undefined, state: State): Promise<RecordFile | Reason> {
    if (!isAdmitted(state.caller)) return 'forbidden';
    const file = id
      ? await records.open(id, state.caller).catch((error: unknown) => unavailable(state, error))
      : 'unknown';
    if (file === 'unknown') return 'record_not_found';
    return file === 'damaged' ? 'record_damaged' : file;
  }

  /** Every attempt is audited, and nothing opens unless that worked. */
  async function open(ctx: Context, named = ''): Promise<RecordFile> {
    const { caller, requestId, address } = ctx.state;
    const id = parseRecordId(named);
    const found = await find(id, ctx.state);
    const [outcome, sha256] = typeof found === 'string' ? [found] : ['ok', found.sha256];
    const record = id && { id: id.text, sha256 };
    if (!audit.record({ event: 'record', outcome, caller, requestId, address, record }))
      refuse('audit_failed');
    if (typeof found === 'string') refuse(found);
    ctx.set('X-Record-Sha256', found.sha256);
    return found;
  }

  async function list(ctx: Context): Promise<void> {
    if (!isAdmitted(ctx.state.caller)) refuse('forbidden');
    const given = ctx.URL.searchParams.get('before');
    const before = given ? parseRecordId(given) : undefined;
    if (given && !before)
      throw new Refusal(400, 'invalid_request', 'before must be the "next" of the previous page.');
    ctx.body = await records
      .list(ctx.state.caller, before)
      .catch((error: unknown) => refuse(unavailable(ctx.state, error)));
  }

  function sendStored(ctx: Context, { bytes }: RecordFile): void {
    ctx.type = 'json';
    ctx.body = bytes;
  }

  function sendExport(ctx: Context, { record, sha256 }: RecordFile): void {
    const locale = ctx.URL.searchParams.get('lang') ?? ctx.acceptsLanguages()[0];
    ctx.body = exportHtml(record, sha256, languageFor(locale));
    ctx.attachment(`record-${record.id}.html`);
    ctx.set('Content-Security-Policy', EXPORT_POLICY);
  }

  return new Router<State>()
    .get('/records.json', requireToken, keepPrivate, list)
    .get('/records/:id.json', requireToken, keepPrivate, async (ctx) =>
      sendStored(ctx, await open(ctx, ctx.params.id)),
    )
    .get('/records/:id.html', requireToken, keepPrivate, async (ctx) =>
      sendExport(ctx, await open(ctx, ctx.params.id)),
    );
}

const keepPrivate: Guard = (ctx, next) => {
  ctx.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
  return next();
};

function refuse(reason: Reason): never {
  const [status, description] = REFUSALS[reason];
  throw new Refusal(status, reason, description);
}
