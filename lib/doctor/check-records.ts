import { link, mkdtemp, rm, stat, statfs, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { unlessMissing } from '../server/records/files.ts';
import { UNFINISHED_FOLDER } from '../server/records/record-folder.ts';
import { faultOf, Volume } from '../server/records/volume.ts';
import { type Finding, verdicts } from './finding.ts';

const { pass, warn, fail } = verdicts('records');

const MIB = 1024 * 1024;
// Some thousand records.
const LOW_MIB = 100;

export function checkRecords(path: string): Promise<Finding> {
  return new Volume()
    .run(() => tryWrite(resolve(path)))
    .catch((error: unknown) => {
      const { cause, fix, misconfigured } = faultOf(error);
      const effect = misconfigured ? 'serve would not start.' : 'serve answers, but saves no record.';
      return fail(`RECORDS_DIR cannot be written: ${cause}. So ${effect}`, fix);
    });
}

/** Takes the steps of a save in a folder of its own. One that it left would belong to whoever ran doctor. */
async function tryWrite(root: string): Promise<Finding> {
  const folder = await nearestExisting(join(root, UNFINISHED_FOLDER));
  const trial = await mkdtemp(join(folder, 'doctor-'));
  try {
    await writeFile(join(trial, 'written'), '\n', { flush: true });
    await link(join(trial, 'written'), join(trial, 'linked'));
  } finally {
    await rm(trial, { recursive: true });
  }
  const { bavail, bsize } = await statfs(folder);
  const freeMib = Math.floor((bavail * bsize) / MIB);
  if (freeMib < LOW_MIB)
    return warn(
      `The volume of RECORDS_DIR has only ${freeMib} MiB free.`,
      'Enlarge it, or set RECORDS_DAYS.',
    );
  return pass(
    folder.startsWith(root)
      ? 'This user can write to RECORDS_DIR.'
      : 'RECORDS_DIR does not exist yet. This user can create it, and serve does so.',
  );
}

async function nearestExisting(path: string): Promise<string> {
  return dirname(path) === path || (await unlessMissing(stat(path))) ? path : nearestExisting(dirname(path));
}
