// Clients of Kafka and the schema registry. For Quadrille's own packages: not a public API.

export { clusterFromEnvironment } from '../host/cluster-environment.ts';
export { kafkaAdmin } from '../kafka/admin.ts';
export { partitionForKey } from '../kafka/produce/partitioner.ts';
export { kafkaTransport } from '../kafka/transport.ts';
export type { PartitionOffsets, Transport } from '../transport/transport.ts';
export type { SchemaRegistry } from '../wire/codec.ts';
export { schemaRegistry } from '../wire/registry.ts';
