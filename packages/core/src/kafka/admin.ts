import type { Logger } from 'pino';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { namedClient } from '../transport/client-id.ts';
import type { KafkaOptions } from '../transport/options.ts';
import { type Api, Code, codeOf } from './client/api.ts';
import { Brokers } from './client/brokers.ts';
import { type PartitionOffset, withCoordinator } from './client/coordinator.ts';
import { errorForCode } from './client/kafkajs.ts';
import { offsetsAt, partitionsOf } from './client/offsets.ts';
import { onceSettled } from './client/retry.ts';
import type { Address } from './client/sockets.ts';
import { embeddedClient } from './embedded.ts';

const Resource = { topic: 2, broker: 4 } as const;
/** About a minute. A busy broker takes seconds to open many new partitions. */
const LEADER_ATTEMPTS = 45;
const CHANGE_TIMEOUT_MS = 20_000;
const CHANGE = { keepErrors: true, timeoutMs: CHANGE_TIMEOUT_MS + 5000 };
/** Commits from outside the group, which the broker takes only while the group is empty. */
const NO_GENERATION = { id: -1, memberId: '' };

export interface TopicSpec {
  readonly topic: string;
  readonly partitions: number;
  /** Default: the broker's. */
  readonly replicationFactor?: number;
  readonly config?: Readonly<Record<string, string>>;
}

/** `config` holds every setting in force, defaults included. */
export type TopicDescription = Required<TopicSpec>;

export interface ClusterDescription {
  /** How many are up. */
  readonly brokers: number;
  /** Those of the settings asked for that a broker will show. */
  readonly defaults: Readonly<Record<string, string>>;
}

export interface KafkaAdmin {
  describeCluster(settings: readonly string[]): Promise<ClusterDescription>;
  /** Sorted, without Kafka's own. */
  listTopics(): Promise<string[]>;
  /** How many brokers are up, or how many are in sync for some partition, if that is fewer. */
  fewestInSync(): Promise<number>;
  /** Leaves out those that do not exist. */
  describeTopics(names: readonly string[]): Promise<TopicDescription[]>;
  /** Leaves existing topics as they are, and resolves once every partition's leader answers. */
  createTopics(topics: readonly TopicSpec[]): Promise<void>;
  /** Ignores those that do not exist. */
  deleteTopics(names: readonly string[]): Promise<void>;
  /** Ignores those that do not exist. A group must have no members. */
  deleteGroups(names: readonly string[]): Promise<void>;
  /** Sets the next offsets that a group will read. It must have no members. */
  setGroupOffsets(group: string, offsets: readonly PartitionOffset[]): Promise<void>;
  close(): Promise<void>;
}

export function kafkaAdmin(options: KafkaOptions, log: Logger, who = 'admin'): KafkaAdmin {
  const embedded = embeddedClient<KafkaAdmin>('admin', options);
  if (embedded) return embedded;
  const brokers = new Brokers(namedClient(options, who), log);
  return {
    describeCluster: (settings) => describeCluster(brokers, settings),
    async listTopics() {
      const { topicMetadata } = await brokers.metadata([]);
      return topicMetadata.flatMap(({ topic, isInternal }) => (isInternal ? [] : [topic])).sort();
    },
    describeTopics: (names) => onceSettled(() => describeTopics(brokers, names)),
    createTopics: (topics) => createTopics(brokers, topics),
    async fewestInSync() {
      const metadata = await brokers.metadata([]);
      const partitions = metadata.topicMetadata.flatMap(({ partitionMetadata }) => partitionMetadata);
      return partitions.reduce((fewest, { isr }) => Math.min(fewest, isr.length), metadata.brokers.length);
    },

    async deleteTopics(names) {
      if (names.length === 0) return;
      const request = { topics: [...new Set(names)], timeout: CHANGE_TIMEOUT_MS };
      const { topicErrors } = await brokers.ask(
        await controller(brokers, names),
        'DeleteTopics',
        request,
        CHANGE,
      );
      requireSuccess('delete', topicErrors, Code.unknownTopic);
    },
    async deleteGroups(names) {
      for (const group of names) {
        await withCoordinator(brokers, group, async (coordinator) => {
          const { results } = await coordinator.request('DeleteGroups', [group], CHANGE);
          const code = results[0]?.errorCode ?? Code.none;
          if (code !== Code.none && code !== Code.groupNotFound) throw errorForCode(code);
        });
      }
    },
    async setGroupOffsets(group, offsets) {
      try {
        await withCoordinator(brokers, group, (coordinator) => coordinator.commit(NO_GENERATION, offsets));
      } catch (cause) {
        if (codeOf(cause) !== Code.unknownMember) throw cause;
        const message = `The group ${JSON.stringify(group)} still has members. Stop them, or let their sessions time out, before moving its offsets.`;
        throw new QuadrilleError('INVALID_CONFIGURATION', message, { cause });
      }
    },
    async close() {
      brokers.close();
    },
  };
}

async function describeCluster(brokers: Brokers, settings: readonly string[]): Promise<ClusterDescription> {
  const { brokers: all } = await brokers.metadata([]);
  const [broker] = all;
  if (!broker || settings.length === 0) return { brokers: all.length, defaults: {} };
  const request = {
    resources: [{ type: Resource.broker, name: String(broker.nodeId), configNames: settings }],
  };
  // It takes an ACL on the cluster, and hosted services keep some settings to themselves.
  const { resources } = await brokers.ask(broker, 'DescribeConfigs', request, { keepErrors: true });
  return { brokers: all.length, defaults: configOf(resources[0]) };
}

function configOf(
  resource: Api['DescribeConfigs'][1]['resources'][number] | undefined,
): Record<string, string> {
  return Object.fromEntries(
    (resource?.configEntries ?? []).flatMap(({ configName, configValue }) =>
      configValue === null ? [] : [[configName, configValue]],
    ),
  );
}

async function describeTopics(brokers: Brokers, names: readonly string[]): Promise<TopicDescription[]> {
  const { topics, refused } = await brokers.layout(names);
  for (const error of refused.values()) throw error;
  if (topics.size === 0) return [];
  const request = { resources: [...topics.keys()].map((name) => ({ type: Resource.topic, name })) };
  const { resources } = await brokers.askAny('DescribeConfigs', request, { keepErrors: true });
  for (const { resourceName, errorCode } of resources) {
    if (errorCode === Code.unknownTopic) throw errorForCode(errorCode);
    requireSuccess('show the settings of', [{ topic: resourceName, errorCode }], Code.none);
  }
  return names.flatMap((topic) => {
    const layout = topics.get(topic);
    if (!layout) return [];
    const config = configOf(resources.find(({ resourceName }) => resourceName === topic));
    return [
      { topic, partitions: layout.leaders.length, replicationFactor: layout.replicationFactor, config },
    ];
  });
}

async function createTopics(brokers: Brokers, specs: readonly TopicSpec[]): Promise<void> {
  if (specs.length === 0) return;
  const names = specs.map(({ topic }) => topic);
  const topics = specs.map(({ topic, partitions, replicationFactor = -1, config = {} }) => ({
    topic,
    numPartitions: partitions,
    replicationFactor,
    configEntries: Object.entries(config).map(([name, value]) => ({ name, value })),
  }));
  const request = { topics, timeout: CHANGE_TIMEOUT_MS };
  const { topicErrors } = await brokers.ask(
    await controller(brokers, names),
    'CreateTopics',
    request,
    CHANGE,
  );
  requireSuccess('create', topicErrors, Code.topicAlreadyExists);
  for (const topic of names) {
    await onceSettled(async () => {
      const layout = await brokers.layout([topic]);
      if (!layout.topics.has(topic)) throw errorForCode(Code.unknownTopic);
      await offsetsAt(brokers, layout, partitionsOf(layout, [topic]), 'end');
    }, LEADER_ATTEMPTS);
  }
}

async function controller(brokers: Brokers, topics: readonly string[]): Promise<Address> {
  const metadata = await brokers.metadata(topics.slice(0, 1));
  const address = metadata.brokers.find(({ nodeId }) => nodeId === metadata.controllerId);
  if (!address) throw new Unavailable('Kafka has no controller at the moment.');
  return address;
}

function requireSuccess(
  verb: string,
  outcomes: readonly { topic: string; errorCode: number; errorMessage?: string | null }[],
  harmless: number,
): void {
  const failed = outcomes.find(({ errorCode }) => errorCode !== Code.none && errorCode !== harmless);
  if (!failed) return;
  const told = failed.errorCode === Code.topicNotAuthorized ? undefined : failed.errorMessage;
  const reason = told ?? errorForCode(failed.errorCode).message;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `Kafka would not ${verb} the topic ${JSON.stringify(failed.topic)}: ${reason}`,
  );
}
