// The parts of the default client that speak no protocol, which a transport on another client shares.

export { pause } from '../timing.ts';
export { transportChoice } from '../transport/choice.ts';
export type { Place, ReadOptions, SubscribeOptions, Subscription } from '../transport/transport.ts';
export { isMissingTopic, missingTopics } from './client/brokers.ts';
export { retryDelayMs } from './client/retry.ts';
export { addressText, dialled, parseBrokers } from './client/sockets.ts';
export { Stalls } from './client/stalls.ts';
export { assign, ASSIGNER } from './consume/assigner.ts';
export type { Cursor, CursorPage, Sink } from './consume/fetcher.ts';
export { Handover } from './consume/handover.ts';
export { OwnedPartition } from './consume/owned-partition.ts';
export { ReadBuffer } from './consume/read-buffer.ts';
export { ReadRange } from './consume/read-range.ts';
export { partitionForKey } from './produce/partitioner.ts';
