import { expect, test } from 'vitest';
import { kafkaHarness, otherClient } from './harness.ts';

const HOURS = 12;
const HOUR_MS = 3_600_000;

test('a read by time keeps a light topic beside a heavy one, and loses nothing to a time in the future', async () => {
  const kafka = kafkaHarness();
  const [heavy, light, future] = await Promise.all([kafka.topic(1), kafka.topic(1), kafka.topic(1)]);
  const producer = await otherClient().producer();
  const began = Date.now() - HOURS * HOUR_MS;
  // A fetch takes one of these from a partition, so by turns the light topic would go four times as fast.
  const send = (topic: string, time: number) =>
    producer.send({ topic, messages: [{ value: Buffer.alloc(100_000), timestamp: String(time) }] });
  for (let quarter = 0; quarter < HOURS * 4; quarter++) {
    await send(heavy, began + (quarter * HOUR_MS) / 4);
    if (quarter % 4 === 0) await send(light, began + (quarter * HOUR_MS) / 4);
  }
  for (let n = 0; n < 3; n++) await send(future, Date.now() + HOUR_MS / 2);

  const reached = { [heavy]: began, [light]: began, [future]: began };
  const leads: number[] = [];
  for await (const records of kafka.transport.read({ topics: [heavy, light, future], byTime: true })) {
    for (const { topic, timestamp } of records) {
      reached[topic] = timestamp;
      leads.push(reached[light]! - reached[heavy]!);
    }
  }
  expect(leads).toHaveLength(HOURS * 5 + 3);
  expect(Math.max(...leads)).toBeLessThanOrEqual(2 * HOUR_MS);
});
