import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { Registry } from 'prom-client';
import { describe, expect, it } from 'vitest';
import type { RunningParticipant } from '../../src/index.ts';
import { benchOf } from '../runtime/fixture.ts';
import { tripOf } from './trip.ts';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();

describe('a plan that is cancelled while a branch waits', () => {
  const { desk, supplier, trip, scenes } = tripOf();
  const metrics = new Registry();
  let origin: RunningParticipant;
  const t = benchOf([desk, supplier], async (box) => {
    [origin] = await Promise.all([box.start(desk, { metrics }), box.start(supplier, { metrics })]);
  });

  it('is one trace, whose spans name their asks, and no metric names a branch', async () => {
    scenes.on('s room/2', () => 'wait');
    await origin.transaction((tx) => origin.begin(tx, trip, 's', { rooms: [1, 2, 3], isDoubtful: false }));
    await t.reaches(supplier, 's#room/2', 'waiting');
    await origin.transaction((tx) => origin.cancel(tx, trip, 's', 'No longer wanted.'));
    const spans = await t.box.until('the ending', async () => {
      const all = exporter.getFinishedSpans();
      return all.some(({ attributes }) => attributes['quadrille.action'] === 'cancel') && all;
    });

    expect(new Set(spans.map((span) => span.spanContext().traceId)).size).toBe(1);
    const asksOf = (name: string) =>
      new Set(spans.flatMap((span) => (span.name === name ? [span.attributes['quadrille.ask']] : [])));
    const rooms = new Set(['room/0', 'room/1', 'room/2']);
    expect([asksOf('supplier room run'), asksOf('supplier room undo')]).toEqual([rooms, rooms]);
    const text = await metrics.metrics();
    expect(text).toContain('action="unwind"');
    expect(text).not.toMatch(/room\/|work="cancel",action="ask"/);
  });
});
