import type { VerdictCounts } from '../../contract/statement.ts';
import type { AuditEvent } from '../telemetry/audit.ts';

interface Findings {
  warnings: { code: string }[];
  notices?: { code: string }[];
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
