// What is made from a record: its two exports, and its comparison with later ones. All are made in a worker.
import Router from '@koa/router';
import type { AnswerRecord } from '../../contract/record.ts';
import type { Source } from '../../contract/result.ts';
import { type ExportJob, exportName } from '../../view/export-job.ts';
import { EXPORT_POLICY } from '../../view/export.tsx';
import { languageFor } from '../../view/language.ts';
import { timeText } from '../../view/time.ts';
import { CallError } from '../call-error.ts';
import type { Checks } from '../checks/pool.ts';
import type { Context, Guard, State } from './context.ts';
import { keepPrivate, type OpenRecord } from './record-access.ts';
import { Refusal } from './refusal.ts';

const MAX_AGAINST = 100;
/** Of all the later records' passages, so that they fit a worker's memory. That is over 800 real ones. */
const MAX_LATER_CHARS = 500_000;

export function recordReports(open: OpenRecord, requireToken: Guard, checks: Checks): Router<State> {
  async function exportJob(ctx: Context, id: string | undefined): Promise<ExportJob> {
    const timeZone = timeZoneOf(ctx);
    const { record, sha256 } = await open(ctx, id);
    const language = languageFor(ctx.URL.searchParams.get('lang') ?? undefined, ...ctx.acceptsLanguages());
    return { record, sha256, url: `${ctx.state.publicUrl}/records/${record.id}`, language, timeZone };
  }

  /** One record at a time, keeping only its passages, since each may be megabytes. */
  async function laterSources(ctx: Context, old: AnswerRecord): Promise<Source[]> {
    const ids = new Set(ctx.URL.searchParams.getAll('against'));
    if (ids.size === 0 || ids.size > MAX_AGAINST)
      throw invalid(`Name 1 to ${MAX_AGAINST} later records, each as against=ID; got ${ids.size}.`);
    const since = lastRetrievalOf(old);
    const sources: Source[] = [];
    let chars = 0;
    for (const id of ids) {
      const { record } = await open(ctx, id);
      if (record.id === old.id)
        throw invalid('A record cannot be compared with itself. Ask its question again.');
      if (lastRetrievalOf(record) <= since)
        throw invalid(`The passages of ${record.id} are no newer than this record's. Name a later record.`);
      sources.push(...record.sources);
      chars += record.sources.reduce((sum, { text }) => sum + text.length, 0);
      if (chars > MAX_LATER_CHARS)
        throw invalid(`The later records hold over ${MAX_LATER_CHARS} characters of passages. Name fewer.`);
    }
    return sources;
  }

  const guards = [requireToken, keepPrivate, refuseLostWork];
  return new Router<State>()
    .get('/records/:id.html', ...guards, async (ctx) => {
      const job = await exportJob(ctx, ctx.params.id);
      sendFile(ctx, job, 'html', await checks.run('exportHtml', job, ctx.state.caller.id));
      ctx.set('Content-Security-Policy', EXPORT_POLICY);
    })
    .get('/records/:id.xlsx', ...guards, async (ctx) => {
      const job = await exportJob(ctx, ctx.params.id);
      sendFile(ctx, job, 'xlsx', Buffer.from(await checks.run('exportWorkbook', job, ctx.state.caller.id)));
    })
    .get('/records/:id/changes.json', ...guards, async (ctx) => {
      const { record } = await open(ctx, ctx.params.id);
      const { kind, question, sources, display } = record;
      // Without the bytes of its pictures, so that the statements' places are also the display's.
      const answer = display.answer ?? record.answer;
      const job = { old: { kind, question, answer, sources }, later: await laterSources(ctx, record) };
      ctx.body = await checks.run('compare', job, ctx.state.caller.id);
    });
}

function sendFile(ctx: Context, job: ExportJob, extension: string, body: string | Buffer): void {
  const name = exportName(job, extension);
  // The whole name travels as filename*, which curl does not read.
  ctx.attachment(name, { fallback: name.replace(/[^\w.-]+/g, '_') });
  ctx.body = body;
}

/** A draft's passages are older than the draft. */
function lastRetrievalOf({ retrieved, time }: AnswerRecord): string {
  return retrieved?.toSorted().at(-1) ?? time;
}

function timeZoneOf(ctx: Context): string | undefined {
  const timeZone = ctx.URL.searchParams.get('tz') ?? undefined;
  try {
    timeText(new Date().toISOString(), timeZone);
    return timeZone;
  } catch {
    throw invalid('tz must name a time zone, such as Asia/Shanghai.');
  }
}

function invalid(description: string): Refusal {
  return new Refusal(400, 'invalid_request', description);
}

const refuseLostWork: Guard = (_, next) =>
  next().catch((error: unknown) => {
    if (!(error instanceof CallError)) throw error;
    const status = error.outcome === 'rate_limited' ? 429 : error.outcome === 'stopping' ? 503 : 500;
    throw new Refusal(status, error.outcome, error.message);
  });
