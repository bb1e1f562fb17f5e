import type { Backend } from '../backend/request.ts';
import type { Checks } from '../checks/pool.ts';
import type { Settings } from '../config/settings.ts';
import type { LookUps } from '../questions/look-ups.ts';
import type { Scheduler } from '../questions/scheduler.ts';
import type { Citations } from '../records/citations.ts';
import type { Records } from '../records/records.ts';

/** What outlives a call. `sidecar.ts` builds each once. */
export interface Services {
  settings: Settings;
  backend: Backend;
  scheduler: Scheduler;
  lookUps: LookUps;
  checks: Checks;
  citations: Citations;
  /** Absent unless RECORDS_DIR is set. */
  records?: Records;
  /** The card's HTML. Absent unless EVIDENCE_CARD is on. */
  card?: string;
}
