import { expect, test } from 'vitest';
import { originalPayload } from '../../src/dead-letters/show.ts';
import type { System } from '../../src/topics/connect.ts';

test("a dead letter's payload is read from an outside topic, for as long as Kafka has it", async () => {
  const record = { topic: 'scans', partition: 0, offset: 7, headers: {}, value: Buffer.from('{"n": 1}') };
  const transport = {
    async *read() {
      yield [record];
    },
  };
  const system = { transport, eventTopics: [], allTopics: ['scans'] } as unknown as System;
  const at = (offset: number) =>
    originalPayload(system, { record: { ...record, offset, bytes: 8, excerpt: '' } });
  expect(await at(7)).toEqual({ data: { n: 1 } });
  expect(await at(6)).toEqual({ unreadable: expect.stringContaining('no longer has') });
});
