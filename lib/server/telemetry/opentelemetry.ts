import { createTraceState, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import type { Settings } from '../config/settings.ts';
import { PACKAGE_NAME, VERSION } from '../../product.ts';
import { SPAN_ATTRIBUTES, type Trace, type Tracing } from './tracing.ts';

// Short, so that a dead collector cannot hold up a stop.
const EXPORT_TIMEOUT_MS = 2000;

/** Spans are made by hand, with no automatic instrumentation, so that nothing but the allow-list is exported. */
export function createOpenTelemetry(settings: Settings): Tracing {
  const base = settings.OTEL_EXPORTER_OTLP_ENDPOINT;
  const exporter = new OTLPTraceExporter({
    url: settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ?? (base && `${base}/v1/traces`),
    timeoutMillis: EXPORT_TIMEOUT_MS,
  });
  const provider = new BasicTracerProvider({
    // Each beats the one before.
    resource: resourceFromAttributes({ 'service.name': PACKAGE_NAME, 'service.version': VERSION })
      .merge(detectResources({ detectors: [envDetector] }))
      .merge(resourceFromAttributes({ 'service.name': settings.OTEL_SERVICE_NAME })),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  const tracer = provider.getTracer(PACKAGE_NAME, VERSION);

  return {
    start(name, kind, parent = {}) {
      const span = tracer.startSpan(
        name,
        { kind: kind === 'server' ? SpanKind.SERVER : SpanKind.CLIENT },
        contextOf(parent),
      );
      const { traceId, spanId, traceFlags } = span.spanContext();
      const traceparent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
      return {
        trace: { ...parent, traceparent },
        end(attributes, failed) {
          span.setAttributes(Object.fromEntries(SPAN_ATTRIBUTES.map((key) => [key, attributes[key]])));
          if (failed) span.setStatus({ code: SpanStatusCode.ERROR });
          span.end();
        },
      };
    },
    close: () => provider.shutdown().catch(() => undefined),
  };
}

function contextOf({ traceparent, tracestate }: Trace) {
  const [, traceId, spanId, flags] = traceparent?.split('-') ?? [];
  if (!traceId || !spanId || !flags) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: parseInt(flags, 16),
    traceState: tracestate ? createTraceState(tracestate) : undefined,
    isRemote: true,
  });
}
