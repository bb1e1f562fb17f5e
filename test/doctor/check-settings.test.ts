import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { checkSettings } from '../../lib/doctor/backend/check-settings.ts';
import { parseSettings } from '../../lib/index.ts';
import { useFolder } from '../support/cli.ts';
import { SECRET } from '../support/tokens.ts';

describe("doctor's check of the settings", () => {
  const folder = useFolder();
  const statusFor = (AUDIT_LOG) =>
    checkSettings({ settings: parseSettings({ JWT_SECRET: SECRET, AUDIT_LOG }), origins: {}, notes: [] })[0]
      .status;

  it('fails an audit log that serve could not write, and makes no file', () => {
    assert.deepEqual([folder.file('audit'), folder.file('no/audit'), folder.path].map(statusFor), [
      'pass',
      'fail',
      'fail',
    ]);
    assert.deepEqual(readdirSync(folder.path), []);
  });
});
