import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assign } from '../../src/kafka/consume/assigner.ts';
import { partitionForKey } from '../../src/kafka/produce/partitioner.ts';
import { crc32c } from '../../src/kafka/protocol/crc32c.ts';
import { decodeBatches, UnreadableBatch } from '../../src/kafka/protocol/decode-batches.ts';
import { encodeBatch, encodeRecord } from '../../src/kafka/protocol/encode-batch.ts';
import type { OutgoingRecord } from '../../src/transport/transport.ts';
import { numbered, numbersOf, range } from '../transport-conformance.ts';

const require = createRequire(import.meta.url);
const SEEDED = { seed: 1, numRuns: 200 };
const TIMESTAMP = 1_700_000_000_000;

const bytes = fc.uint8Array({ maxLength: 200, size: 'max' }).map((array) => Buffer.from(array));
const text = fc.oneof(fc.string(), fc.string({ unit: 'binary', maxLength: 80, size: 'max' }));
const field = fc.oneof(text, bytes);
const records = fc.array(
  fc.record({
    key: fc.option(field),
    value: fc.option(bytes),
    headers: fc.dictionary(text, field, { maxKeys: 3 }),
  }),
  { minLength: 1, maxLength: 70, size: 'max' },
);

const batchOf = (written: readonly OutgoingRecord[]) => encodeBatch(written.map(encodeRecord), TIMESTAMP);
const decode = (batches: Buffer) =>
  decodeBatches(
    { topic: 'topic', partition: 0, errorCode: 0, stableOffset: 0, aborted: [], batches },
    0,
    Infinity,
  );

describe('batches', () => {
  test('are the bytes that kafkajs writes', async () => {
    const { RecordBatch } = require('kafkajs/src/protocol/recordBatch/v0');
    const Record = require('kafkajs/src/protocol/recordBatch/record/v0');
    await fc.assert(
      fc.asyncProperty(records, async (written) => {
        const theirs = await RecordBatch({
          records: written.map((record, offsetDelta) => Record({ ...record, offsetDelta })),
          firstTimestamp: TIMESTAMP,
          maxTimestamp: TIMESTAMP,
          lastOffsetDelta: written.length - 1,
        });
        expect(batchOf(written).toString('hex')).toBe(theirs.buffer.toString('hex'));
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  test('decode to what was encoded', async () => {
    const hex = (data: string | Buffer | null) => data && Buffer.from(data).toString('hex');
    const plain = ({ key, value, headers }: OutgoingRecord) => [
      hex(key),
      hex(value),
      Object.entries(headers).map(([name, header]) => [name, hex(header)]),
    ];
    await fc.assert(
      fc.asyncProperty(records, async (written) => {
        expect((await decode(batchOf(written))).records.map(plain)).toEqual(written.map(plain));
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  test('that are cut short wait for the next fetch', async () => {
    const whole = batchOf(numbered(3));
    for (const length of range(whole.length)) {
      const page = await decode(Buffer.concat([whole, whole.subarray(0, length)]));
      expect([numbersOf(page.records), page.next]).toEqual([[0, 1, 2], 3]);
    }
  });

  test('with a damaged byte are refused, never skipped', async () => {
    const whole = batchOf(numbered(3));
    for (const position of range(whole.length - 16, 16)) {
      const damaged = Buffer.from(whole);
      damaged[position]! ^= 0x10;
      await expect(decode(damaged)).rejects.toThrow(UnreadableBatch);
    }
  });

  test('with a true checksum over a false count are refused', async () => {
    for (const count of [2, 4, 2 ** 31 - 1]) {
      const batch = batchOf(numbered(3));
      batch.writeInt32BE(count, 57);
      batch.writeInt32BE(crc32c(batch.subarray(21)), 17);
      await expect(decode(batch)).rejects.toThrow(UnreadableBatch);
    }
  });

  test('give each record memory of its own', async () => {
    const page = await decode(batchOf(numbered(5000)));
    expect(page.records[0]!.value!.buffer.byteLength).toBeLessThanOrEqual(Buffer.poolSize);
  });

  // As the broker stored them after `seq 0 99 | sed 's/$/.000000000000/' | kcat -P -z <codec>`.
  const fromLibrdkafka: Record<string, string> = JSON.parse(
    readFileSync(new URL('librdkafka-batches.json', import.meta.url), 'utf8'),
  );
  test.each(['gzip', 'snappy', 'lz4', 'zstd'].map((name, index) => ({ name, codec: index + 1 })))(
    'that librdkafka compressed with $name are read',
    async ({ name, codec }) => {
      const batch = Buffer.from(fromLibrdkafka[name]!, 'base64');
      expect(batch[22]! & 7).toBe(codec);
      expect(numbersOf((await decode(batch)).records)).toEqual(range(100));
    },
  );
});

test("keys go where kafkajs's Java-compatible partitioner puts them", () => {
  const murmur2 = require('kafkajs/src/producer/partitioners/default/murmur2');
  fc.assert(
    fc.property(field, fc.integer({ min: 1, max: 2 ** 31 - 1 }), (key, partitions) => {
      expect(partitionForKey(key, partitions)).toBe((murmur2(key) & 0x7fffffff) % partitions);
    }),
    SEEDED,
  );
});

describe('the assigner', () => {
  const partitions = ['a', 'b', 'c'].flatMap((topic) => range(6).map((partition) => ({ topic, partition })));

  test('keeps equal-numbered partitions together, in even shares', () => {
    const members = ['z', 'x', 'y'].map((memberId) => ({ memberId, topics: ['a', 'b', 'c'] }));
    const shares = [...assign(members, partitions).values()].map((share) =>
      share.map(({ partition }) => partition),
    );
    expect(shares).toEqual([0, 1, 2].map((n) => [n, n + 3, n, n + 3, n, n + 3]));
  });

  test('gives each subscribed partition to exactly one of its subscribers', () => {
    fc.assert(
      fc.property(fc.array(fc.subarray(['a', 'b', 'c']), { minLength: 1, maxLength: 8 }), (subscriptions) => {
        const members = subscriptions.map((topics, index) => ({ memberId: String(index), topics }));
        const assignment = assign(members, partitions);
        for (const partition of partitions) {
          const owners = members.filter(({ memberId }) => assignment.get(memberId)!.includes(partition));
          const wanted = subscriptions.flat().includes(partition.topic);
          expect(owners.map(({ topics }) => topics.includes(partition.topic))).toEqual(wanted ? [true] : []);
        }
      }),
      SEEDED,
    );
  });
});
