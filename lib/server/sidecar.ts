import { once } from 'node:events';
import { createRefusedTokens } from './auth/refused-tokens.ts';
import { createConnection } from './backend/connection.ts';
import { login } from './backend/login.ts';
import { createProbe } from './backend/probe.ts';
import { readCard } from './catalogue/card.ts';
import { warnOfLongInstructions } from './catalogue/instructions.ts';
import type { Services } from './catalogue/services.ts';
import { createChecks } from './checks/pool.ts';
import { createCitations } from './records/citations.ts';
import { openRecords } from './records/records.ts';
import { risksOf } from './config/risks.ts';
import type { Settings } from './config/settings.ts';
import { createApp } from './app.ts';
import type { Readiness } from './http/health.ts';
import { listen, type Listener } from './http/listen.ts';
import { createMetricsApp } from './http/metrics-app.ts';
import { createEndpoint } from './mcp/endpoint.ts';
import { createPipeline } from './mcp/pipeline.ts';
import { VERSION } from '../product.ts';
import { InFlight } from './in-flight.ts';
import { MAX_QUEUED_MS } from './questions/question.ts';
import { LookUps } from './questions/look-ups.ts';
import { createRateLimit } from './questions/rate-limit.ts';
import { Scheduler } from './questions/scheduler.ts';
import { createMemoryStorage } from './store/memory-storage.ts';
import type { Storage } from './store/store.ts';
import type { LineSink } from './telemetry/line-sink.ts';
import { stderrSink } from './telemetry/log.ts';
import { startTelemetry, type Telemetry } from './telemetry/telemetry.ts';

// A longer timer, such as that of `stop(Infinity)`, would fire at once.
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface SidecarOptions {
  /** Takes the log's lines, and the audit's unless AUDIT_LOG is set. By default, stderr. */
  logTo?: LineSink;
  /** Oddities in the settings, logged as warnings at the start. */
  notes?: string[];
}

export interface Sidecar {
  /** The MCP endpoint, as this machine reaches it. */
  url: string;
  port: number;
  /** Present if METRICS_PORT is set. */
  metricsPort?: number;
  /** Refuses new questions, waits up to `graceMs` for sent ones, and closes. A later call may shorten the wait. */
  stop(graceMs?: number): Promise<void>;
}

/** Wires the sidecar together, and resolves once it listens. */
export async function startSidecar(settings: Settings, options: SidecarOptions = {}): Promise<Sidecar> {
  const telemetry = await startTelemetry(settings, options.logTo ?? stderrSink());
  const { log, metrics, registry } = telemetry;
  const records = await openRecords(settings, telemetry).catch(async (error: unknown) => {
    await telemetry.close();
    throw error;
  });
  const storage = await openStorage(settings, telemetry);
  const connection = createConnection(settings);
  const reachable = createProbe(connection);
  const refusedTokens = createRefusedTokens(storage);
  const rateLimit = createRateLimit(settings, storage);
  const scheduler = new Scheduler(settings, storage, rateLimit, metrics);
  const lookUps = new LookUps(rateLimit);
  const checks = createChecks(telemetry);
  const card = settings.EVIDENCE_CARD ? readCard() : undefined;
  const services: Services = {
    settings,
    backend: { connection, settings, telemetry, onRefused: refusedTokens.add },
    scheduler,
    lookUps,
    checks,
    citations: createCitations(storage),
    records,
    card,
  };
  const pipeline = createPipeline(settings, telemetry);
  const calls = new InFlight();
  const signIns = new InFlight();
  const grace = new AbortController();
  let stopped: Promise<void> | undefined;

  async function readiness(): Promise<Readiness> {
    if (stopped) return 'stopping';
    if (!telemetry.audit.flush()) return 'audit_failed';
    return (await reachable()) ? 'ready' : 'backend_unreachable';
  }

  const app = createApp(settings, {
    endpoint: createEndpoint((...args) => calls.track(pipeline(...args)), services),
    sendLogin: (request) => signIns.track(login(connection, settings, request)),
    readiness,
    refusedTokens,
    checks,
    storage,
    records,
    telemetry,
  });

  let front: Listener | undefined;
  let metricsDoor: Listener | undefined;
  async function close(): Promise<void> {
    scheduler.abandon();
    connection.close();
    records?.close();
    await Promise.all([front?.close(), metricsDoor?.close()]);
    checks.close();
    await storage.close();
    await telemetry.close();
  }

  async function finishWork(): Promise<void> {
    await scheduler.untilIdle();
    await signIns.drained();
    // A call that has its answer may still be saving its record.
    await calls.settled();
  }

  async function drain(): Promise<void> {
    log.info('stopping: queued questions fail, and sent ones may finish');
    scheduler.stop();
    lookUps.stop();
    await Promise.race([finishWork(), once(grace.signal, 'abort')]);
    if (!scheduler.idle) log.warn('the grace time is over; answers that were not collected are lost');
    await close();
    log.info('stopped');
  }

  const { MCP_HOST: host, TLS_CERT_FILE: cert, TLS_KEY_FILE: key } = settings;
  try {
    front = await listen(app, {
      host,
      port: settings.MCP_PORT,
      settingNames: 'MCP_HOST or MCP_PORT',
      silenceMs: MAX_QUEUED_MS + settings.BACKEND_TIMEOUT_MS + 10_000,
      tls: cert && key && { cert: cert.text, key: key.text },
    });
    if (registry) {
      metricsDoor = await listen(createMetricsApp(registry, log), {
        host: settings.METRICS_HOST ?? host,
        port: settings.METRICS_PORT ?? 0,
        settingNames: 'METRICS_HOST or METRICS_PORT',
        silenceMs: 60_000,
      });
    }
  } catch (error) {
    await close();
    throw error;
  }

  const url = `${cert ? 'https' : 'http'}://${localName(host)}:${front.port}/mcp/`;
  for (const note of [...(options.notes ?? []), ...risksOf(settings), ...warnOfLongInstructions(settings)])
    log.warn(note);
  log.info(
    { url, backend: settings.BACKEND_URL, metrics_port: metricsDoor?.port, version: VERSION },
    'listening',
  );
  return {
    url,
    port: front.port,
    metricsPort: metricsDoor?.port,
    stop(graceMs = settings.SHUTDOWN_GRACE_MS) {
      const timer = setTimeout(() => grace.abort(), Math.min(graceMs, MAX_TIMER_MS));
      stopped ??= drain();
      return stopped.finally(() => clearTimeout(timer));
    },
  };
}

async function openStorage({ REDIS_URL }: Settings, { log, metrics }: Telemetry): Promise<Storage> {
  if (REDIS_URL === undefined) return createMemoryStorage();
  const { createRedisStorage } = await import('./store/redis-storage.ts');
  return createRedisStorage(REDIS_URL, log, (up) => metrics.redis(up));
}

function localName(bindAddress: string): string {
  if (bindAddress === '0.0.0.0' || bindAddress === '::') return '127.0.0.1';
  return bindAddress.includes(':') ? `[${bindAddress}]` : bindAddress;
}
