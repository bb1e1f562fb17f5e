import type { Settings } from '../config/settings.ts';
import { traceSwitches } from '../config/trace-switches.ts';
import { openAuditFile } from './audit-file.ts';
import { Audit } from './audit.ts';
import type { LineSink } from './line-sink.ts';
import { createLog, type Log } from './log.ts';
import { type Metrics, noMetrics } from './metrics.ts';
import type { Prometheus } from './prometheus.ts';
import { StrangerAudit } from './stranger-audit.ts';
import { noTracing, type Tracing } from './tracing.ts';

export interface Telemetry {
  log: Log;
  audit: Audit;
  strangers: StrangerAudit;
  metrics: Metrics;
  /** Present if METRICS_PORT is set. */
  registry?: Prometheus['registry'];
  tracing: Tracing;
  close(): Promise<void>;
}

/** Loads the metrics and tracing libraries only if the settings ask for them. */
export async function startTelemetry(settings: Settings, logTo: LineSink): Promise<Telemetry> {
  const log = createLog(settings.LOG_LEVEL, logTo);
  const auditTo = settings.AUDIT_LOG === undefined ? logTo : openAuditFile(settings.AUDIT_LOG);
  const audit = new Audit(auditTo, log, settings.AUDIT_QUESTION_TEXT);
  const strangers = new StrangerAudit(audit);
  const prometheus =
    settings.METRICS_PORT === undefined ? undefined : (await import('./prometheus.ts')).createPrometheus();
  const tracing = traceSwitches(settings).on
    ? (await import('./opentelemetry.ts')).createOpenTelemetry(settings)
    : noTracing;

  return {
    log,
    audit,
    strangers,
    metrics: prometheus ?? noMetrics,
    registry: prometheus?.registry,
    tracing,
    async close() {
      strangers.flush();
      audit.close(logTo);
      await tracing.close();
    },
  };
}
