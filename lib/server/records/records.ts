// The answers, passages and drafts of each user, kept for good.
import type { Settings } from '../config/settings.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Roles } from './access.ts';
import { RecordIndex } from './index/record-index.ts';
import { createReading, type Reading } from './reading.ts';
import { RecordFolder } from './record-folder.ts';
import { createSaving, type Saving } from './saving.ts';
import { Upkeep } from './upkeep.ts';

export type { SavedRecord } from './saving.ts';

export type Records = Saving & Reading & { close(): void };

/** Undefined while RECORDS_DIR is unset. Throws if the folder is plainly misconfigured. */
export async function openRecords(
  settings: Roles & Pick<Settings, 'RECORDS_DIR' | 'RECORDS_DAYS'>,
  telemetry: Telemetry,
): Promise<Records | undefined> {
  if (settings.RECORDS_DIR === undefined) return undefined;
  const folder = new RecordFolder(settings.RECORDS_DIR);
  const index = new RecordIndex(folder);
  const upkeep = new Upkeep(folder, index, settings.RECORDS_DAYS, telemetry);
  await upkeep.start();
  return {
    ...createSaving(folder, index, upkeep, telemetry),
    ...createReading(folder, index, settings),
    close: () => upkeep.stop(),
  };
}
