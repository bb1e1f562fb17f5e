import { existsSync } from 'node:fs';
import { link, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { errorCode, errorMessage } from '../errors.ts';
import { UNFINISHED_FOLDER } from '../server/records/record-folder.ts';
import { type Finding, verdicts } from './finding.ts';

const { pass, fail } = verdicts('records');

/** Takes the steps of a save in a folder of its own. One that it left would belong to whoever ran doctor. */
export async function checkRecords(path: string): Promise<Finding> {
  const root = resolve(path);
  const folder = nearestExisting(join(root, UNFINISHED_FOLDER));
  try {
    const trial = await mkdtemp(join(folder, 'doctor-'));
    try {
      await writeFile(join(trial, 'written'), '\n');
      await link(join(trial, 'written'), join(trial, 'linked'));
    } finally {
      await rm(trial, { recursive: true });
    }
  } catch (error) {
    return fail(
      `RECORDS_DIR cannot be written (${errorCode(error) ?? errorMessage(error)}), so serve would not start.`,
      'Name a folder on a file system that has hard links, and run doctor as the user who runs serve.',
    );
  }
  return pass(
    existsSync(root)
      ? 'This user can write to RECORDS_DIR.'
      : 'RECORDS_DIR does not exist yet. This user can create it, and serve does so.',
  );
}

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}
