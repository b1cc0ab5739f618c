import { format } from 'node:util';
import { diag, DiagLogLevel } from '@opentelemetry/api';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import type { Logger } from 'pino';
import { systemTimers } from '../timing.ts';
import { continueTrace } from '../telemetry/tracing.ts';
import type { App } from './server.ts';
import type { TraceProtocol } from './trace-environment.ts';

/** A collector that is down must not hold up a stop. */
const LAST_EXPORT_MS = 2000;

/** Sends this process's spans to the collector that the environment names. Returns what sends the last. */
export async function exportTraces(
  app: App,
  { name, protocol, logger }: { name: string; protocol: TraceProtocol; logger: Logger },
): Promise<() => Promise<unknown>> {
  const warn = (...parts: unknown[]): void => logger.warn({ part: 'traces' }, format(...parts));
  diag.setLogger({ error: warn, warn, info: warn, debug: warn, verbose: warn }, DiagLogLevel.WARN);

  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const provider = new NodeTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': name }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  provider.register();

  // Not `onRequest`: reading the body would lose the context.
  app.addHook('preHandler', ({ headers: { traceparent, tracestate } }, _reply, done) => {
    continueTrace({ traceparent: traceparent?.toString(), tracestate: tracestate?.toString() }, done);
  });
  return () => systemTimers.within(LAST_EXPORT_MS, provider.shutdown().catch(warn));
}
