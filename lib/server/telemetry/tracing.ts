import type { Settings } from '../config/settings.ts';

/** The only attributes that a span can carry. None can hold a question, a passage or a token. */
export const SPAN_ATTRIBUTES = ['mcp.method.name', 'gen_ai.tool.name', 'request.id', 'outcome'] as const;

export type SpanAttributes = Partial<Record<(typeof SPAN_ATTRIBUTES)[number], string>>;

export interface Span {
  /** What children of this span, here or in the backend, take as their parent. */
  traceparent: string | undefined;
  end(attributes: SpanAttributes, failed: boolean): void;
}

export interface Tracing {
  start(name: string, kind: 'server' | 'client', parent: string | undefined): Span;
  close(): Promise<void>;
}

const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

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
  start: (_name, _kind, parent) => ({ traceparent: parent, end: () => undefined }),
  close: () => Promise.resolve(),
};
