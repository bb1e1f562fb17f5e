import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { warnOfLongInstructions } from '../../server/catalogue/instructions.ts';
import type { LoadedSettings } from '../../server/config/load-settings.ts';
import { risksOf } from '../../server/config/risks.ts';
import { errorCode } from '../../errors.ts';
import { type Finding, verdicts } from '../finding.ts';

const { pass, warn, fail } = verdicts('settings');

/** Wrong settings never get here. These are the warnings that `serve` would log at its start. */
export function checkSettings({ settings, notes }: LoadedSettings): Finding[] {
  const tooLong = warnOfLongInstructions(settings);
  const warnings = [...notes, ...risksOf(settings), ...tooLong].map((message) => warn(message));
  const findings = [...checkAuditLog(settings.AUDIT_LOG), ...warnings];
  return findings.length > 0 ? findings : [pass('The settings are valid.')];
}

/** Without making the file, which would then belong to whoever ran doctor. */
function checkAuditLog(path: string | undefined): Finding[] {
  if (path === undefined) return [];
  const fix = 'Name a file in a folder that exists, and that the user who runs serve may write to.';
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) return [fail('AUDIT_LOG is a folder.', fix)];
    accessSync(stats ? path : dirname(path), constants.W_OK);
    return [];
  } catch (error) {
    return [fail(`AUDIT_LOG cannot be written (${errorCode(error)}).`, fix)];
  }
}
