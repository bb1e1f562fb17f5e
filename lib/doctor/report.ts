import { oneLine } from '../text/printable.ts';
import type { EffectiveSetting } from './shown-setting.ts';
import type { Finding } from './finding.ts';

const CHECK_WIDTH = 11;
const FIX_INDENT = ' '.repeat('PASS  '.length + CHECK_WIDTH);

// Findings quote names that the backend chose, so every line passes `oneLine`.

export function settingsTable(settings: EffectiveSetting[]): string {
  const width = Math.max(...settings.map(({ name }) => name.length));
  const rows = settings.map(
    ({ name, value, origin }) => `  ${name.padEnd(width)}  ${oneLine(`${value} (${origin})`)}`,
  );
  return ['Settings', ...rows, ''].join('\n');
}

export function checklistEntry({ check, status, message, fix }: Finding): string {
  const line = `${status.toUpperCase()}  ${check.padEnd(CHECK_WIDTH)}${oneLine(message)}`;
  return fix === undefined ? line : `${line}\n${FIX_INDENT}Fix: ${oneLine(fix)}`;
}

export function summary(findings: Finding[]): string {
  const count = (status: Finding['status']) => findings.filter((finding) => finding.status === status).length;
  return `\n${count('pass')} passed, ${count('fail')} failed, ${count('warn')} with a warning, ${count('skip')} not checked.`;
}

export function jsonReport(settings: EffectiveSetting[], findings: Finding[]): string {
  const checks = findings.map(({ message, fix, ...rest }) => ({
    ...rest,
    message: oneLine(message),
    fix: fix && oneLine(fix),
  }));
  return JSON.stringify({ version: 1, ok: passes(findings), settings, checks }, null, 2);
}

export function passes(findings: Finding[]): boolean {
  return findings.every(({ status }) => status !== 'fail');
}
