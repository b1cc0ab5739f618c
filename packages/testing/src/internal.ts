// For Quadrille's own tools and tests. Not a public API.

export { allowEmbeddedLog } from './embedded/log/clients.ts';
export type { Broker } from './stack/local/broker.ts';
export { BrokerCluster } from './stack/local/broker-cluster.ts';
export { queryOnce } from './stack/postgres.ts';
