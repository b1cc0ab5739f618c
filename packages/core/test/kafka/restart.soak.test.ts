import { expect, onTestFinished, test } from 'vitest';
import { Unavailable } from '../../src/errors.ts';
import { committed, eventually, member, numbered, numbersOf } from '../transport-conformance.ts';
import { kafkaHarness, stack } from './harness.ts';

test('a producer, a member and a follower all go on after the broker is killed', async () => {
  const kafka = kafkaHarness();
  const { transport } = kafka;
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  const reader = member(transport, { group, topics: [topic], settle: true });
  const follower = transport.read({ topics: [topic], follow: true })[Symbol.asyncIterator]();
  await transport.send(topic, numbered(1));
  await eventually(async () => expect(await committed(transport, topic, group)).toEqual([1]));
  expect(numbersOf((await follower.next()).value)).toEqual([0]);

  onTestFinished(() => stack.startServer('kafka'));
  await stack.stopServer('kafka', { kill: true });
  await expect(transport.send(topic, numbered(1))).rejects.toThrow(Unavailable);
  await eventually(() => expect(reader.subscription.problem()).toContain('is unavailable'));
  await stack.startServer('kafka');

  await eventually(() => transport.send(topic, numbered(1, { first: 1 })));
  await eventually(async () => expect(await committed(transport, topic, group)).toEqual([2]), 30_000);
  expect(reader.numbers()).toEqual([0, 1]);
  expect(numbersOf((await follower.next()).value)).toEqual([1]);
  await reader.joined();
}, 180_000);
