import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backlog } from '../src/tracker/backlog.ts';

const recordOf = (topic: string, offset: number, key: string | null, bytes = 0) => ({
  topic,
  partition: 0,
  offset,
  timestamp: 0,
  key: key === null ? null : Buffer.from(key),
  value: Buffer.alloc(bytes),
  headers: {},
});

test("a saga's records leave together, though others were read in between", () => {
  const backlog = new Backlog<string>();
  for (const topic of ['asked', 'held'])
    for (const [offset, key] of ['a', 'b'].entries())
      backlog.add(recordOf(topic, offset, key), `${key} ${topic}`);
  expect(backlog.take(3).items).toEqual(['a asked', 'a held']);
  expect(backlog.take(3).items).toEqual(['b asked', 'b held']);
});

test('large records fill it as many small ones do', () => {
  const backlog = new Backlog<number>();
  const record = recordOf('asked', 0, 'a', 1024 * 1024);
  while (!backlog.isFull) backlog.add(record, 0);
  expect(backlog.size).toBe(64);
  backlog.take(1);
  expect(backlog.isFull).toBe(false);
});

test('every record leaves once, in order within its key, and no offset passes one that has not left', () => {
  const add = fc.record({
    topic: fc.constantFrom('asked', 'held'),
    key: fc.constantFrom('a', 'b', 'c', null),
    gap: fc.nat(2),
  });
  const steps = fc.array(fc.oneof(add, add, add, fc.integer({ min: 1, max: 5 })), { size: 'medium' });
  const property = fc.property(steps, (all) => {
    const backlog = new Backlog<{ topic: string; key: string | null; offset: number }>();
    const waiting = new Set<Parameters<typeof backlog.add>[1]>();
    const ends: Record<string, number> = {};
    const stored: Record<string, number> = {};
    function take(most: number) {
      const { items, offsets } = backlog.take(most);
      expect(items.length).toBeLessThanOrEqual(most);
      expect(items.length > 0).toBe(waiting.size > 0);
      for (const item of items) {
        expect([...waiting].find(({ key }) => key === item.key)).toBe(item);
        waiting.delete(item);
      }
      for (const { topic, next } of offsets) stored[topic] = next;
      expect([...waiting].filter(({ topic, offset }) => offset < (stored[topic] ?? 0))).toEqual([]);
      expect(backlog.size).toBe(waiting.size);
    }
    for (const step of all) {
      if (typeof step === 'number') {
        take(step);
        continue;
      }
      const item = { ...step, offset: (ends[step.topic] ?? 0) + step.gap };
      ends[step.topic] = item.offset + 1;
      waiting.add(item);
      backlog.add(recordOf(item.topic, item.offset, item.key), item);
    }
    while (waiting.size > 0) take(4);
    expect(stored).toEqual(ends);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
