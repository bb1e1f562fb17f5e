import { errorCode } from '../../errors.ts';
import type { Log } from '../telemetry/log.ts';
import type { RecordFolder } from './record-folder.ts';

const EVERY_MS = 60 * 60_000;
const DAY_MS = 24 * 60 * 60_000;

/** Now and every hour, deletes records older than `days`, unless that is 0. Returns the function that stops it. */
export function startSweeping(folder: RecordFolder, days: number, log: Log): () => void {
  function report(error: unknown, within?: string): void {
    log.error({ code: errorCode(error), folder: within }, 'old files in RECORDS_DIR could not be deleted');
  }

  async function sweep(): Promise<void> {
    await folder.deleteAbandoned().catch(report);
    if (days === 0) return;
    const deleted = await folder.deleteOlderThan(Date.now() - days * DAY_MS, report).catch(report);
    if (deleted) log.info({ deleted }, 'deleted the records that are older than RECORDS_DAYS');
  }

  void sweep();
  const timer = setInterval(() => void sweep(), EVERY_MS).unref();
  return () => clearInterval(timer);
}
