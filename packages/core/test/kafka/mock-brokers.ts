import { once } from 'node:events';
import net from 'node:net';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { Code } from '../../src/kafka/client/api.ts';
import { encodeBatch, encodeRecord } from '../../src/kafka/protocol/encode-batch.ts';
import { Reader } from '../../src/kafka/protocol/reader.ts';
import { Writer } from '../../src/kafka/protocol/writer.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';
import { numbered, range } from '../transport-conformance.ts';

export const TOPIC = 'only';
export const Key = { produce: 0, fetch: 1, listOffsets: 2, metadata: 3, apiVersions: 18 };

/** What one broker believes of a topic of one partition, in which each record's value is its offset. */
class MockBroker {
  port = 0;
  /** Undefined if it has not heard of the topic. */
  leader: number | undefined = 0;
  end = 0;
  produceError: number = Code.none;
  throttleMs = 0;
  silent = false;
  fetches = 0;
  /** The oldest and the newest version of each request that it takes. */
  versions = new Map([
    [Key.produce, [3, 7]],
    [Key.fetch, [4, 10]],
    [Key.listOffsets, [1, 1]],
    [Key.metadata, [1, 1]],
  ]);
  readonly clientIds = new Set<string>();

  answer(key: number, request: Reader, out: Writer, cluster: readonly MockBroker[]) {
    const partition = () => out.int32(1).string(TOPIC).int32(1).int32(0);
    if (key === Key.apiVersions) {
      out.int16(Code.none).int32(this.versions.size);
      for (const [api, [oldest, newest]] of this.versions) out.int16(api).int16(oldest!).int16(newest!);
      out.int32(0);
    } else if (key === Key.metadata) {
      out.int32(cluster.length);
      cluster.forEach(({ port }, id) => out.int32(id).string('127.0.0.1').int32(port).int16(-1));
      const code = this.leader === undefined ? Code.unknownTopic : Code.none;
      out.int32(0).int32(1).int16(code).string(TOPIC).int8(0);
      if (this.leader === undefined) out.int32(0);
      else out.int32(1).int16(Code.none).int32(0).int32(this.leader).int32(0).int32(0);
    } else if (key === Key.listOffsets) {
      request.position = request.buffer.length - 8;
      const offset = request.int64() === -2 ? 0 : this.end;
      partition().int16(Code.none).int64(-1).int64(offset);
    } else if (key === Key.produce) {
      if (this.produceError === Code.none) this.end++;
      partition().int16(this.produceError).int64(0).int64(-1).int64(0).int32(this.throttleMs);
    } else {
      this.fetches++;
      request.position = request.buffer.length - 24;
      const position = request.int64();
      let code: number = position > this.end ? Code.offsetOutOfRange : Code.none;
      if (cluster[this.leader ?? -1] !== this) code = Code.notLeader;
      const hasRecords = code === Code.none && position < this.end;
      const batch = hasRecords ? encodeBatch(numbered(this.end).map(encodeRecord), 0) : Buffer.alloc(0);
      out.int32(0).int16(Code.none).int32(0);
      partition()
        .int16(code)
        .int64(this.end)
        .int64(this.end)
        .int64(0)
        .int32(0)
        .int32(batch.length)
        .raw(batch);
    }
  }
}

/** Three brokers that can be made to disagree, which real ones do only in moments that are hard to stage. */
export async function mockBrokers() {
  const cluster = [new MockBroker(), new MockBroker(), new MockBroker()] as const;
  const servers = cluster.map((broker) =>
    net.createServer((socket) => {
      let unread = Buffer.alloc(0);
      socket.on('error', () => {});
      socket.on('data', (chunk) => {
        unread = Buffer.concat([unread, chunk]);
        while (!broker.silent && unread.length >= 4 && unread.length >= 4 + unread.readInt32BE()) {
          const request = unread.subarray(4, 4 + unread.readInt32BE());
          unread = unread.subarray(4 + request.length);
          broker.clientIds.add(request.toString('utf8', 10, 10 + request.readInt16BE(8)));
          const out = new Writer(4096).int32(0).int32(request.readInt32BE(4));
          broker.answer(request.readInt16BE(), new Reader(request), out, cluster);
          out.buffer.writeInt32BE(out.position - 4);
          setTimeout(() => socket.write(out.written()), 5);
        }
      });
    }),
  );
  for (const id of range(3)) {
    await once(servers[id]!.listen(0, '127.0.0.1'), 'listening');
    cluster[id]!.port = (servers[id]!.address() as net.AddressInfo).port;
  }
  const brokers = cluster.map(({ port }) => `127.0.0.1:${port}`);
  const transport = kafkaTransport({ brokers }, pino({ level: 'silent' }));
  onTestFinished(async () => {
    await transport.close();
    for (const server of servers) server.close();
  });
  return { cluster, brokers, transport };
}
