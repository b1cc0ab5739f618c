import { trace } from '@opentelemetry/api';
import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { describe, expect, it } from 'vitest';
import { participant } from '../../src/index.ts';
import { benchOf, jobFlow, Refused, Started, Worked } from './fixture.ts';

new NodeTracerProvider().register();
const inRequest = (work: () => Promise<unknown>) =>
  trace.getTracer('test').startActiveSpan('request', async (span) => {
    await work();
    return span.spanContext().traceId;
  });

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
    const callers = await Promise.all(ids.map((id) => inRequest(() => begin(id))));
    const traces = await Promise.all(ids.map(traceOf));

    expect(Math.max(...sizes)).toBeGreaterThan(1);
    expect(traces.slice(0, -1)).toEqual(callers.slice(0, -1));
    expect(callers).not.toContain(traces.at(-1));
  });
});
