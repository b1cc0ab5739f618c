import {
  type Attributes,
  type Context,
  context,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';

const TRACEPARENT = /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})$/;

/** One piece of work in a saga's trace. With no OpenTelemetry SDK it only hands its parent on. */
export class SagaSpan {
  readonly #span: Span;

  /** `parent` is a `traceparent` header, or `'active'` for whatever span the caller is in. */
  constructor(
    name: string,
    parent: string | undefined,
    attributes: Attributes,
    isStart = parent === 'active',
  ) {
    const kind = isStart ? SpanKind.PRODUCER : SpanKind.CONSUMER;
    this.#span = trace.getTracer('quadrille').startSpan(name, { kind, attributes }, contextOf(parent));
  }

  get traceparent(): string | undefined {
    return traceparentOf(this.#span.spanContext());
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

/** The header that names the span which is active now. */
export function activeTraceparent(): string | undefined {
  return traceparentOf(trace.getSpanContext(context.active()));
}

/** Runs work that several callers share, and that so belongs to the trace of none. */
export function outsideTraces<Result>(work: () => Result): Result {
  return context.with(ROOT_CONTEXT, work);
}

/** Runs `work` as part of the trace that a caller's `traceparent` header names. */
export function continueTrace(traceparent: string | undefined, work: () => void): void {
  context.with(contextOf(traceparent === 'active' ? undefined : traceparent), work);
}

/** Whether the program has set up an OpenTelemetry SDK. The span is never ended, so never sent. */
export function hasTracingSdk(): boolean {
  return isSpanContextValid(trace.getTracer('quadrille').startSpan('probe', { root: true }).spanContext());
}

function traceparentOf(span: SpanContext | undefined): string | undefined {
  if (!span || !isSpanContextValid(span)) return undefined;
  return `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
}

function contextOf(parent: string | undefined): Context {
  if (parent === 'active') return context.active();
  const [, traceId, spanId, flags] = TRACEPARENT.exec(parent ?? '') ?? [];
  if (!traceId || !spanId || !flags) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: Number.parseInt(flags, 16),
    isRemote: true,
  });
}
