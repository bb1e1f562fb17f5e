import type { Settings } from '../config/settings.ts';

/** The only attributes that a span can carry. None can hold a question, a passage or a token. */
export const SPAN_ATTRIBUTES = ['mcp.method.name', 'gen_ai.tool.name', 'request.id', 'outcome'] as const;

export type SpanAttributes = Partial<Record<(typeof SPAN_ATTRIBUTES)[number], string>>;

/** A W3C trace context, under its headers' names. Empty if there is none. */
export interface Trace {
  traceparent?: string;
  tracestate?: string;
}

export interface Span {
  /** What children of this span, here or in the backend, take as their parent. */
  trace: Trace;
  traceparent: string | undefined;
  end(attributes: SpanAttributes, failed: boolean): void;
}

export interface Tracing {
  start(name: string, kind: 'server' | 'client', parent: Trace | string | undefined): Span;
  close(): Promise<void>;
}

const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

const TRACESTATE = /^[\t -~]{1,512}$/;

/** The trace in a request's headers or `_meta`, if it has a valid one. */
export function traceIn({ traceparent, tracestate }: Record<string, unknown> = {}): Trace | undefined {
  if (typeof traceparent !== 'string' || !TRACEPARENT.test(traceparent)) return undefined;
  return typeof tracestate === 'string' && TRACESTATE.test(tracestate)
    ? { traceparent, tracestate }
    : { traceparent };
}

export const asTrace = (parent: Trace | string = {}): Trace =>
  typeof parent === 'string' ? { traceparent: parent } : parent;

export function parseTraceparent(value: unknown): string | undefined {
  return typeof value === 'string' && TRACEPARENT.test(value) ? value : undefined;
}

export function wantsTraces(settings: Settings): boolean {
  if (settings.OTEL_SDK_DISABLED || settings.OTEL_TRACES_EXPORTER === 'none') return false;
  const { OTEL_TRACES_EXPORTER, OTEL_EXPORTER_OTLP_ENDPOINT, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT } = settings;
  return Boolean(OTEL_TRACES_EXPORTER ?? OTEL_EXPORTER_OTLP_ENDPOINT ?? OTEL_EXPORTER_OTLP_TRACES_ENDPOINT);
}

/** Records nothing, but passes the client's trace on to the backend. */
export const noTracing: Tracing = {
  start: (_name, _kind, parent) => ({
    trace: asTrace(parent),
    traceparent: asTrace(parent).traceparent,
    end: () => undefined,
  }),
  close: () => Promise.resolve(),
};
