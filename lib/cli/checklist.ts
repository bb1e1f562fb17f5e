import type { Finding } from '../doctor/finding.ts';
import { checklistEntry, jsonReport, passes, settingsTable, summary } from '../doctor/report.ts';
import type { EffectiveSetting } from '../doctor/shown-setting.ts';

export interface Checklist {
  settings: EffectiveSetting[];
  checks: AsyncIterable<Finding>;
}

/** Runs the checks of `doctor` and prints them. Resolves to the exit code. */
export async function printChecklist({ settings, checks }: Checklist, json = false): Promise<number> {
  if (!json) print(settingsTable(settings));
  const findings: Finding[] = [];
  // Printed as they come, since the real question may take minutes.
  for await (const finding of checks) {
    findings.push(finding);
    if (!json) print(checklistEntry(finding));
  }
  print(json ? jsonReport(settings, findings) : summary(findings));
  return passes(findings) ? 0 : 1;
}

function print(text: string): void {
  process.stdout.write(`${text}\n`);
}
