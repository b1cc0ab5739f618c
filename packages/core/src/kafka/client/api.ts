import type { Address } from './sockets.ts';

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

export type ByTopic<Entry> = readonly { readonly topic: string; readonly partitions: readonly Entry[] }[];

interface Member {
  readonly groupId: string;
  readonly memberId: string;
}

interface Outcome {
  readonly errorCode: number;
  readonly errorMessage?: string | null;
}

type Offsets = { responses: ByTopic<{ partition: number; offset: string }> };

/** The requests that kafkajs encodes for us, each as `[request, response]`, in its own field names. */
export interface Api {
  ApiVersions: [object, { apiVersions: { apiKey: number; minVersion: number; maxVersion: number }[] }];
  Metadata: [
    { topics: readonly string[]; allowAutoTopicCreation: false },
    {
      brokers: (Address & { nodeId: number })[];
      controllerId: number;
      topicMetadata: {
        topic: string;
        topicErrorCode: number;
        isInternal: boolean;
        partitionMetadata: { partitionId: number; leader: number; replicas: number[]; isr: number[] }[];
      }[];
    },
  ];
  ListOffsets: [
    { isolationLevel: number; topics: ByTopic<{ partition: number; timestamp: number }> },
    Offsets,
  ];
  GroupCoordinator: [{ groupId: string; coordinatorType: 0 }, { coordinator: Address }];
  JoinGroup: [
    Member & {
      sessionTimeout: number;
      rebalanceTimeout: number;
      protocolType: 'consumer';
      groupProtocols: { name: string; metadata: Buffer }[];
    },
    {
      generationId: number;
      leaderId: string;
      memberId: string;
      members: { memberId: string; memberMetadata: Buffer }[];
    },
  ];
  SyncGroup: [
    Member & { generationId: number; groupAssignment: { memberId: string; memberAssignment: Buffer }[] },
    { memberAssignment: Buffer },
  ];
  Heartbeat: [Member & { groupGenerationId: number }, unknown];
  LeaveGroup: [Member, unknown];
  OffsetFetch: [{ groupId: string; topics: ByTopic<{ partition: number }> }, Offsets];
  OffsetCommit: [
    Member & { groupGenerationId: number; topics: ByTopic<{ partition: number; offset: number }> },
    unknown,
  ];
  CreateTopics: [
    {
      timeout: number;
      topics: {
        topic: string;
        numPartitions: number;
        replicationFactor: number;
        configEntries: { name: string; value: string }[];
      }[];
    },
    { topicErrors: (Outcome & { topic: string })[] },
  ];
  DeleteTopics: [
    { timeout: number; topics: readonly string[] },
    { topicErrors: (Outcome & { topic: string })[] },
  ];
  DeleteGroups: [readonly string[], { results: Outcome[] }];
  DescribeConfigs: [
    { resources: { type: number; name: string; configNames?: readonly string[] }[] },
    {
      resources: {
        resourceName: string;
        errorCode: number;
        configEntries: { configName: string; configValue: string | null }[];
      }[];
    },
  ];
}

/** The error codes of Kafka's protocol that call for more than another try. */
export const Code = {
  none: 0,
  offsetOutOfRange: 1,
  corruptMessage: 2,
  unknownTopic: 3,
  leaderNotAvailable: 5,
  notLeader: 6,
  messageTooLarge: 10,
  coordinatorLoading: 14,
  coordinatorNotAvailable: 15,
  notCoordinator: 16,
  recordListTooLarge: 18,
  illegalGeneration: 22,
  unknownMember: 25,
  rebalanceInProgress: 27,
  topicNotAuthorized: 29,
  unsupportedVersion: 35,
  topicAlreadyExists: 36,
  groupNotFound: 69,
  offsetNotAvailable: 78,
  memberIdRequired: 79,
  invalidRecord: 87,
} as const;

/** The protocol's error code, if this error is a broker's answer rather than a failure to get one. */
export function codeOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error.name === 'KafkaJSMemberIdRequired') return Code.memberIdRequired;
  return 'code' in error && typeof error.code === 'number' ? error.code : undefined;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function byTopic<Entry extends TopicPartition>(entries: Iterable<Entry>): ByTopic<Entry> {
  return [...groupBy(entries, (entry) => entry.topic)].map(([topic, partitions]) => ({ topic, partitions }));
}

export function nameOf({ topic, partition }: TopicPartition): string {
  return `${topic}[${partition}]`;
}
