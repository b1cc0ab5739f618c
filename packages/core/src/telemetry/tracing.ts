import {
  type Attributes,
  type Context,
  context,
  createTraceState,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';

const TRACEPARENT = /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/;

/** W3C trace context, as it travels. `tracestate` is what vendors and samplers add, and means nothing alone. */
export interface TraceHeaders {
  readonly traceparent?: string;
  readonly tracestate?: string;
}

const NO_TRACE: TraceHeaders = {};

/** By `traceparent`, for callers of `grouped` that are being served, since its work is handed only that header. */
const lentStates = new Map<string | undefined, string>();

/** One piece of work in a saga's trace. With no OpenTelemetry SDK it only hands its parent on. */
export class SagaSpan implements TraceHeaders {
  readonly #span: Span;
  readonly traceparent: string | undefined;
  readonly tracestate: string | undefined;

  /** `'active'` is whatever span the caller is in. */
  constructor(
    name: string,
    parent: TraceHeaders | 'active' | null | undefined,
    attributes: Attributes,
    isStart = parent === 'active',
  ) {
    const kind = isStart ? SpanKind.PRODUCER : SpanKind.CONSUMER;
    const within = parent === 'active' ? context.active() : contextOf(parent);
    this.#span = trace.getTracer('quadrille').startSpan(name, { kind, attributes }, within);
    this.#span.setAttribute('messaging.system', 'kafka');
    const own = this.#span.spanContext();
    this.traceparent = traceparentOf(own);
    this.tracestate = this.traceparent && tracestateOf(own);
  }

  /** Runs users' code so that its own spans nest in this one. */
  around<Result>(work: () => Result): Result {
    return this.#span.isRecording() ? context.with(trace.setSpan(ROOT_CONTEXT, this.#span), work) : work();
  }

  end(action: string, failure?: string): void {
    this.#span.setAttribute('quadrille.action', action);
    if (failure !== undefined) this.#span.setStatus({ code: SpanStatusCode.ERROR, message: failure });
    this.#span.end();
  }
}

/** Wraps `work` so that, whenever it is called, it runs inside the span that is active now. */
export function activeContext(): <Result>(work: () => Result) => Result {
  const active = context.active();
  return (work) => context.with(active, work);
}

/** The trace that an event continues: its span's, or else its cause's. */
export function traceOf(span: SagaSpan | undefined, cause?: TraceHeaders | null): TraceHeaders {
  return span?.traceparent ? span : (cause ?? NO_TRACE);
}

/** The headers that name the span which is active now. */
export function activeTrace(): TraceHeaders {
  const active = trace.getSpanContext(context.active());
  return active ? { traceparent: traceparentOf(active), tracestate: tracestateOf(active) } : NO_TRACE;
}

/** Until the result is called, a span whose parent is only one of these `traceparent`s gets its `tracestate` too. */
export function lendTraceStates(traces: readonly TraceHeaders[]): () => void {
  const lent = traces.filter(({ tracestate }) => tracestate);
  for (const { traceparent, tracestate = '' } of lent) lentStates.set(traceparent, tracestate);
  return () => {
    for (const { traceparent } of lent) lentStates.delete(traceparent);
  };
}

/** Runs work that several callers share, and that so belongs to the trace of none. */
export function outsideTraces<Result>(work: () => Result): Result {
  return context.with(ROOT_CONTEXT, work);
}

/** Runs `work` as part of the trace that a caller's headers name. */
export function continueTrace(caller: TraceHeaders, work: () => void): void {
  context.with(contextOf(caller), work);
}

/** Whether the program has set up an OpenTelemetry SDK. The span is never ended, so never sent. */
export function hasTracingSdk(): boolean {
  return isSpanContextValid(trace.getTracer('quadrille').startSpan('probe', { root: true }).spanContext());
}

function traceparentOf(span: SpanContext | undefined): string | undefined {
  if (!span || !isSpanContextValid(span)) return undefined;
  return `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
}

function tracestateOf({ traceState }: SpanContext): string | undefined {
  return traceState?.serialize() || undefined;
}

function contextOf(parent: TraceHeaders | null | undefined): Context {
  const [, traceId, spanId, flags] = TRACEPARENT.exec(parent?.traceparent ?? '') ?? [];
  if (!traceId || !spanId || !flags) return ROOT_CONTEXT;
  const tracestate = parent?.tracestate ?? lentStates.get(parent?.traceparent);
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: Number.parseInt(flags, 16),
    traceState: tracestate ? createTraceState(tracestate) : undefined,
    isRemote: true,
  });
}
