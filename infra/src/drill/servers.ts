import type { Cluster } from '@quadrille/core';
import type { Stack } from '@quadrille/testing';
import type { BrokerCluster } from '@quadrille/testing/internal';

/** What the drill runs on. */
export interface Servers {
  readonly stack: Stack;
  /** Takes the place of the stack's one broker. */
  readonly replicated?: BrokerCluster;
}

export function addressesOf({ stack, replicated }: Servers): Pick<Cluster, 'kafka' | 'registry'> {
  return { kafka: (replicated ?? stack).kafka, registry: stack.registry };
}
