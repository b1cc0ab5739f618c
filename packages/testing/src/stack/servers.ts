import type { KafkaOptions, RegistryOptions } from '@quadrille/core';

export const SERVERS = ['kafka', 'registry', 'postgres'] as const;
export type ServerName = (typeof SERVERS)[number];

export const TITLES = { kafka: 'Kafka', registry: 'Schema registry', postgres: 'Postgres' } as const;

export const LOOPBACK = '127.0.0.1';
export const PORTS = {
  kafka: 19092,
  kafkaController: 19093,
  kafkaSecure: 19094,
  registry: 18081,
  postgres: 15432,
} as const;

/** Kafka refuses data that was formatted under another id. */
export const KAFKA_CLUSTER_ID = 'UXVhZHJpbGxlU3RhY2swMQ';

/** Durability keeps Postgres's defaults: `fsync` and `synchronous_commit` are on. */
export const POSTGRES_SETTINGS = ['max_connections=300', 'shared_buffers=256MB', 'max_wal_size=2GB'];

/** One broker that is its own controller. Each way of running it adds its listeners and its folder. */
export const KAFKA_SETTINGS = {
  'process.roles': 'broker,controller',
  'node.id': '1',
  'controller.quorum.voters': `1@${LOOPBACK}:${PORTS.kafkaController}`,
  'controller.listener.names': 'CONTROLLER',
  'auto.create.topics.enable': 'false',
  'offsets.topic.replication.factor': '1',
  'offsets.topic.num.partitions': '3',
  'transaction.state.log.replication.factor': '1',
  'transaction.state.log.num.partitions': '3',
  'transaction.state.log.min.isr': '1',
  'share.coordinator.state.topic.replication.factor': '1',
  'share.coordinator.state.topic.min.isr': '1',
  'group.initial.rebalance.delay.ms': '0',
  'group.min.session.timeout.ms': '1000',
  'num.network.threads': '2',
  'num.io.threads': '4',
  'log.cleaner.backoff.ms': '2000',
  'log.cleaner.dedupe.buffer.size': String(16 * 1024 * 1024),
} as const;

export interface Addresses {
  readonly kafka: KafkaOptions;
  readonly registry: RegistryOptions;
  /** A database that exists, as a user who may create others. */
  readonly postgres: string;
}

export function loopbackAddresses(registryPath = ''): Addresses {
  return {
    kafka: { brokers: [`${LOOPBACK}:${PORTS.kafka}`] },
    registry: { url: `http://${LOOPBACK}:${PORTS.registry}${registryPath}` },
    postgres: `postgres://postgres:postgres@${LOOPBACK}:${PORTS.postgres}/postgres`,
  };
}
