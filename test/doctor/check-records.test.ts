import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { checkRecords } from '../../lib/doctor/check-records.ts';
import { runCli, useFolder } from '../support/cli.ts';
import { SECRET } from '../support/tokens.ts';
import { startBackend } from '../support/backend.ts';

describe("doctor's check of RECORDS_DIR", () => {
  const folder = useFolder();

  it('passes a folder that can be written or made, and leaves nothing in it', async () => {
    const [present, missing] = [await checkRecords(folder.path), await checkRecords(folder.file('a/b'))];
    assert.deepEqual([present.status, missing.status], ['pass', 'pass']);
    assert.match(missing.message, /does not exist yet/);
    assert.deepEqual(readdirSync(folder.path), []);
  });

  it('fails what would stop serve', async () => {
    writeFileSync(folder.file('unfinished'), '');
    for (const path of [folder.path, folder.file('unfinished'), folder.file('unfinished/records')])
      assert.equal((await checkRecords(path)).status, 'fail');
  });

  it('is in the checklist', async () => {
    writeFileSync(folder.file('a-file'), '');
    const backend = await startBackend();
    const env = { JWT_SECRET: SECRET, BACKEND_URL: backend.url, RECORDS_DIR: folder.file('a-file') };
    const { code, stdout } = await runCli(['doctor'], { env }).finally(() => backend.stop());
    assert.equal(code, 1);
    assert.match(stdout, /records +RECORDS_DIR cannot be written/);
  });
});
