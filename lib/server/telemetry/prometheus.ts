import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Metrics } from './metrics.ts';

export interface Prometheus extends Metrics {
  registry: Registry;
}

export function createPrometheus(): Prometheus {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string) => ({
    name: `ai_regulations_${name}`,
    help,
    registers: [registry],
  });

  const calls = new Counter({
    ...named('calls_total', 'Calls, by outcome'),
    labelNames: ['tool', 'outcome'],
  });
  const unauthorized = new Counter(named('unauthorized_total', 'Requests refused with 401'));
  const joins = new Counter({
    ...named('joins_total', 'Calls that needed no new backend request'),
    labelNames: ['to'],
  });
  const latency = new Histogram({
    ...named('backend_duration_seconds', 'Backend requests, by outcome'),
    labelNames: ['outcome'],
    buckets: [0.5, 1, 2.5, 5, 10, 20, 30, 45, 60, 90, 120, 180],
  });
  const queued = new Gauge(named('queue_depth', 'Questions waiting for a backend slot'));
  const active = new Gauge(named('backend_active', 'Requests at the backend'));
  const records = new Counter({
    ...named('records_total', 'Attempts to save a record, by outcome'),
    labelNames: ['outcome'],
  });
  const checks = new Counter({
    ...named('checks_total', 'Checks, comparisons and exports that ran in a thread, by outcome'),
    labelNames: ['outcome'],
  });
  // Made on first use: for a feature that is off, a 0 would raise alerts.
  function flag(name: string, help: string): (on: boolean) => void {
    let gauge: Gauge | undefined;
    return (on) => (gauge ??= new Gauge(named(name, help))).set(Number(on));
  }
  // So that a rate over them exists before the first join.
  for (const to of ['running', 'kept']) joins.inc({ to }, 0);
  for (const outcome of ['saved', 'failed']) records.inc({ outcome }, 0);

  return {
    registry,
    call: (tool, outcome) => calls.inc({ tool, outcome }),
    unauthorized: () => unauthorized.inc(),
    backendRequest: (outcome, seconds) => latency.observe({ outcome }, seconds),
    join: (to) => joins.inc({ to }),
    load(nowQueued, nowActive) {
      queued.set(nowQueued);
      active.set(nowActive);
    },
    record: (outcome) => records.inc({ outcome }),
    recordsWritable: flag(
      'records_writable',
      '1 while records can be saved, 0 while RECORDS_DIR is full, read-only, gone or silent',
    ),
    check: (outcome) => checks.inc({ outcome }),
    redis: flag('redis_up', '1 while Redis is in use, 0 while it is unavailable'),
  };
}
