// For scripts that must also run against the first release, which has no other entry point. Not a public API.

export { kafkaAdmin, kafkaTransport } from './internal/cluster.ts';
