// For Quadrille's own tools and tests. Not a public API.

export { BrokerCluster } from './stack/local/broker-cluster.ts';
export { queryOnce } from './stack/postgres.ts';
