import { onTestFinished } from 'vitest';
import { sparePort } from '../../../../infra/src/shop/ports.ts';
import { BrokerCluster } from '../../../testing/src/internal.ts';

/** Three brokers that are killed when the test ends, however it ends. */
export async function threeBrokers() {
  const cluster = await BrokerCluster.start({ sparePort });
  onTestFinished(() => cluster.close());
  return { nodes: cluster.brokers, options: cluster.kafka };
}
