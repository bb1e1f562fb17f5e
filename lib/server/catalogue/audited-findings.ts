import type { Verdict } from '../../contract/statement.ts';
import type { AuditEvent } from '../telemetry/audit.ts';

export type VerdictCounts = Record<Verdict, number>;

interface Findings {
  warnings: { code: string }[];
  notices?: { code: string }[];
}

export function countVerdicts(statements: { verdict: Verdict }[]): VerdictCounts {
  const counts = { linked: 0, differs: 0, not_found: 0, not_checked: 0 };
  for (const { verdict } of statements) counts[verdict]++;
  return counts;
}

/** What the audit line says of a result: codes and counts, never its words. */
export function auditedFindings(
  { warnings, notices = [] }: Findings,
  verdicts?: VerdictCounts,
): Pick<AuditEvent, 'warnings' | 'notices' | 'verdicts'> {
  const codesOf = (list: { code: string }[]) => [...new Set(list.map(({ code }) => code))];
  return {
    warnings: codesOf(warnings),
    notices: notices.length > 0 ? codesOf(notices) : undefined,
    verdicts,
  };
}
