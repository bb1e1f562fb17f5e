import Router from '@koa/router';
import { errorCode } from '../../errors.ts';
import { EXPORT_POLICY, exportHtml } from '../../view/export.tsx';
import { languageFor } from '../../view/language.ts';
import { type Caller, hasAllowedRole } from '../caller.ts';
import type { Settings } from '../config/settings.ts';
import type { RecordFile } from '../records/record-file.ts';
import { parseRecordId } from '../records/record-id.ts';
import type { Records } from '../records/records.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Context, Guard, State } from './context.ts';
import { keepPrivate, recordOpener, refuse } from './record-access.ts';
import { Refusal } from './refusal.ts';

/** The routes that give a record, its export, and the list of a caller's own. */
export function recordRoutes(
  records: Records,
  requireToken: Guard,
  settings: Pick<Settings, 'ALLOWED_ROLES'>,
  telemetry: Telemetry,
): Router<State> {
  const open = recordOpener(records, settings, telemetry);
  // An auditor may read records without being allowed to ask.
  const isAdmitted = (caller: Caller) =>
    hasAllowedRole(caller, settings.ALLOWED_ROLES) || records.isReader(caller);

  async function list(ctx: Context): Promise<void> {
    if (!isAdmitted(ctx.state.caller)) refuse('forbidden');
    const given = ctx.URL.searchParams.get('before');
    const before = given ? parseRecordId(given) : undefined;
    if (given && !before)
      throw new Refusal(400, 'invalid_request', 'before must be the "next" of the previous page.');
    ctx.body = await records.list(ctx.state.caller, before).catch((error: unknown) => {
      telemetry.log.error(
        { request_id: ctx.state.requestId, cause: errorCode(error) },
        'RECORDS_DIR could not be read',
      );
      refuse('records_unavailable');
    });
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
