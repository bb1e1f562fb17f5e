/** The only attributes that a span can carry. None can hold a question, a passage or a token. */
export const SPAN_ATTRIBUTES = ['mcp.method.name', 'gen_ai.tool.name', 'request.id', 'outcome'] as const;

type SpanAttributes = Partial<Record<(typeof SPAN_ATTRIBUTES)[number], string>>;

/** A W3C trace context, under its headers' names. Empty if there is none. */
export interface Trace {
  traceparent?: string;
  tracestate?: string;
}

export interface Span {
  /** What children of this span, here or in the backend, take as their parent. */
  trace: Trace;
  end(attributes: SpanAttributes, failed: boolean): void;
}

export interface Tracing {
  start(name: string, kind: 'server' | 'client', parent: Trace | undefined): Span;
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

/** Records nothing, but passes the client's trace on to the backend. */
export const noTracing: Tracing = {
  start: (_name, _kind, trace = {}) => ({ trace, end: () => undefined }),
  close: () => Promise.resolve(),
};
