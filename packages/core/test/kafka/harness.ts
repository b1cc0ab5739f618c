import { randomUUID } from 'node:crypto';
import { Stack } from '@quadrille/testing';
import kafkajs from 'kafkajs';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { kafkaAdmin } from '../../src/kafka/admin.ts';
import { kafkaThrough } from '../../src/kafka/client/sockets.ts';
import { kafkaTransport } from '../../src/kafka/transport.ts';
import type { KafkaOptions } from '../../src/transport/options.ts';
import type { Transport } from '../../src/transport/transport.ts';
import { tcpProxy } from '../support/tcp-proxy.ts';

export const stack = await Stack.find();

/** Topics, groups and clients for one test, all removed when it ends. */
export function kafkaHarness(settings: Partial<KafkaOptions> = {}) {
  const logged: { level: number; msg: string; problem?: string }[] = [];
  const log = pino({ level: 'info' }, { write: (line) => logged.push(JSON.parse(line)) });
  const admin = kafkaAdmin(stack.kafka, log);
  const transports: Transport[] = [];
  const topics: string[] = [];
  const groups: string[] = [];

  function name(list: string[]) {
    list.push(`transport-test-${randomUUID()}`);
    return list.at(-1)!;
  }

  function connect(options: KafkaOptions) {
    transports.push(kafkaTransport({ sessionTimeout: '6s', ...options, ...settings }, log));
    return transports.at(-1)!;
  }

  onTestFinished(async () => {
    await Promise.all(transports.map((transport) => transport.close()));
    // A member that was cut off may still be in its group, which then expires by itself.
    await Promise.allSettled(groups.map((group) => admin.deleteGroups([group])));
    await admin.deleteTopics(topics);
    await admin.close();
  });

  return {
    admin,
    log,
    logged,
    connect,
    transport: connect(stack.kafka),
    group: () => name(groups),
    topicName: () => name(topics),
    topic: async (partitions: number, config?: Record<string, string>) => {
      const topic = name(topics);
      await admin.createTopics([{ topic, partitions, config }]);
      return topic;
    },
    /** A second transport, whose every socket goes through a proxy. */
    async proxied(options: Partial<KafkaOptions> = {}) {
      const proxy = await tcpProxy(stack.kafka.brokers[0]!);
      onTestFinished(() => proxy.close());
      return { proxy, transport: connect(kafkaThrough({ ...stack.kafka, ...options }, proxy)) };
    },
  };
}

/** kafkajs's own client, for what Quadrille never does: transactions, compression, deleting records. */
export function otherClient() {
  const kafka = new kafkajs.Kafka({
    brokers: [...stack.kafka.brokers],
    logLevel: kafkajs.logLevel.NOTHING,
    connectionTimeout: 10_000,
    retry: { retries: 10, initialRetryTime: 50, multiplier: 2, maxRetryTime: 2000 },
  });
  async function connected<Client extends { connect(): Promise<void>; disconnect(): Promise<void> }>(
    client: Client,
  ) {
    onTestFinished(() => client.disconnect());
    await client.connect();
    return client;
  }
  return {
    admin: () => connected(kafka.admin()),
    producer: (config: kafkajs.ProducerConfig = {}) =>
      connected(kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner, ...config })),
  };
}
