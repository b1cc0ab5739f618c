import { QuadrilleError } from '@quadrille/core';
import type { PartitionOffsets, Transport } from '@quadrille/core/internal/cluster';

/** Leaves out topics that do not exist. An announcement outlives its participant, and may outlive its topics. */
export async function offsetsOfExisting(
  transport: Transport,
  topics: readonly string[],
  group?: string,
): Promise<PartitionOffsets[]> {
  try {
    return await transport.offsets(topics, group);
  } catch (error) {
    if (!(error instanceof QuadrilleError && error.code === 'NOT_PROVISIONED')) throw error;
    if (topics.length <= 1) return [];
    return (await Promise.all(topics.map((topic) => offsetsOfExisting(transport, [topic], group)))).flat();
  }
}
