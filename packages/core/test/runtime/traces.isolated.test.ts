import { randomUUID } from 'node:crypto';
import { createTraceState, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { describe, expect, it } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, jobFlow, Refused, Started, Worked } from './fixture.ts';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();

function inRequest(id: string, work: () => Promise<unknown>) {
  const caller = trace.setSpanContext(ROOT_CONTEXT, {
    traceId: randomUUID().replaceAll('-', ''),
    spanId: 'b'.repeat(16),
    traceFlags: 1,
    traceState: createTraceState(`vendor=${id}`),
  });
  return trace.getTracer('test').startActiveSpan('request', {}, caller, async (span) => {
    await work();
    return span.spanContext().traceId;
  });
}

describe('sagas that begin in one group', () => {
  const app = participant('app');
  const job = app.origin(jobFlow, {
    complete: { on: Worked, run: () => ({ n: 0 }) },
    cancel: { on: [Refused], deadline: '1h', run: () => ({ n: 0 }) },
  });
  const t = benchOf([app]);
  const traceOf = (sagaId: string) =>
    t.box.until(`the start of ${sagaId}`, async () => {
      const record = (await t.box.records(Started)).find(({ key }) => String(key) === sagaId);
      return record && String(record.headers.traceparent).split('-')[1];
    });

  it("continue each its own caller's trace, and never another's", async () => {
    const sagas = await t.box.start(app, { groupCommit: true });
    const sizes: number[] = [];
    const begin = sagas.grouped((tx, ids: readonly string[], traceparents) => {
      sizes.push(ids.length);
      const news = ids.map((sagaId, index) => ({
        sagaId,
        data: { n: 1 },
        traceparent: sagaId === 'forgetful' ? undefined : traceparents[index],
      }));
      return sagas.beginMany(tx, job, news);
    });
    const ids = ['a', 'b', 'c', 'd', 'forgetful'];
    const callers = await Promise.all(ids.map((id) => inRequest(id, () => begin(id))));
    const traces = await Promise.all(ids.map(traceOf));

    expect(Math.max(...sizes)).toBeGreaterThan(1);
    expect(traces.slice(0, -1)).toEqual(callers.slice(0, -1));
    expect(callers).not.toContain(traces.at(-1));
    const states = (await t.box.records(Started)).map(({ key, headers }) => [
      String(key),
      headers.tracestate?.toString(),
    ]);
    expect(Object.fromEntries(states)).toEqual({
      a: 'vendor=a',
      b: 'vendor=b',
      c: 'vendor=c',
      d: 'vendor=d',
    });

    // This event carries no trace, so the ending's comes from the saga's row.
    await t.box.send(Worked, 'b', { n: 1 });
    expect((await t.box.waitFor(jobFlow.completes, 'b')).headers.tracestate).toBe('vendor=b');
    const spans = exporter.getFinishedSpans().filter(({ name }) => name.startsWith('app '));
    expect(new Set(spans.map(({ attributes }) => attributes['messaging.system']))).toEqual(
      new Set(['kafka']),
    );
  });
});
