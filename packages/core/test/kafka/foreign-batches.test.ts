import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { Brokers } from '../../src/kafka/client/brokers.ts';
import { parseBrokers } from '../../src/kafka/client/sockets.ts';
import { fetchExchange } from '../../src/kafka/protocol/fetch.ts';
import {
  committed,
  eventually,
  member,
  numbered,
  numbersOf,
  range,
  readAll,
} from '../transport-conformance.ts';
import { kafkaHarness, otherClient, stack } from './harness.ts';

const CODEC_AT = 22;

// A topic with a compression.type has the broker compress each batch, with the Java client's codecs.
test.each(['gzip', 'snappy', 'lz4', 'zstd'].map((name, index) => ({ name, codec: index + 1 })))(
  'reads batches that Java compressed with $name',
  async ({ name, codec }) => {
    const kafka = kafkaHarness();
    const topic = await kafka.topic(1, { 'compression.type': name });
    const records = numbered(3000).map((record) => ({ ...record, headers: { id: randomUUID() } }));
    await kafka.transport.send(topic, records);

    const brokers = new Brokers(stack.kafka, kafka.log);
    onTestFinished(() => brokers.close());
    const stored = await brokers
      .dedicated(parseBrokers(stack.kafka.brokers)[0]!)
      .exchange(() => fetchExchange([{ topic, partition: 0, position: 0 }], 1000));
    expect(stored.partitions[0]!.batches[CODEC_AT]! & 7).toBe(codec);

    const read = await readAll(kafka.transport, { topics: [topic], from: () => 5 });
    expect(numbersOf(read)).toEqual(range(2995, 5));
    expect(read.map(({ headers }) => String(headers.id))).toEqual(
      records.slice(5).map(({ headers }) => headers.id),
    );
  },
);

test('reads only committed transactions, ends on their markers, and commits past them', async () => {
  const kafka = kafkaHarness();
  const [topic, group] = [await kafka.topic(1), kafka.group()];
  const producer = await otherClient().producer({
    transactionalId: topic,
    idempotent: true,
    maxInFlightRequests: 1,
  });
  async function write(n: number) {
    const transaction = await producer.transaction();
    await transaction.send({ topic, messages: [{ value: String(n) }] });
    return transaction;
  }
  await (await write(0)).commit();
  await (await write(1)).abort();
  await (await write(2)).commit();
  const open = await write(3);
  expect(numbersOf(await readAll(kafka.transport, { topics: [topic] }))).toEqual([0, 2]);

  const reader = member(kafka.transport, { group, topics: [topic], settle: true });
  await open.abort();
  await eventually(async () => expect(await committed(kafka.transport, topic, group)).toEqual([8]));
  expect(reader.numbers()).toEqual([0, 2]);
  expect(reader.subscription.lag().get(topic)).toBe(0);
  expect(numbersOf(await readAll(kafka.transport, { topics: [topic] }))).toEqual([0, 2]);
});

test('takes the last of a repeated header, and any name', async () => {
  const kafka = kafkaHarness();
  const topic = await kafka.topic(1);
  const headers = { twice: ['first', 'last'], ['__proto__']: 'x', né: 'y' };
  await (await otherClient().producer()).send({ topic, messages: [{ value: '0', headers }] });
  const [record] = await readAll(kafka.transport, { topics: [topic] });
  expect(Object.entries(record!.headers).map(String)).toEqual(['twice,last', '__proto__,x', 'né,y']);
});
