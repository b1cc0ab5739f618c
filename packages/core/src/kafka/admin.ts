import type { Logger } from 'pino';
import { QuadrilleError, Unavailable } from '../errors.ts';
import { namedClient } from '../transport/client-id.ts';
import type { KafkaOptions } from '../transport/options.ts';
import { Code, codeOf } from './client/api.ts';
import { Brokers } from './client/brokers.ts';
import { type PartitionOffset, withCoordinator } from './client/coordinator.ts';
import { errorForCode } from './client/kafkajs.ts';
import { offsetsAt, partitionsOf } from './client/offsets.ts';
import { onceSettled } from './client/retry.ts';
import type { Address } from './client/sockets.ts';
import { embeddedClient } from './embedded.ts';

const TOPIC_RESOURCE = 2;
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

export interface KafkaAdmin {
  /** Sorted, without Kafka's own. */
  listTopics(): Promise<string[]>;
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
    async listTopics() {
      const { topicMetadata } = await brokers.metadata([]);
      return topicMetadata.flatMap(({ topic, isInternal }) => (isInternal ? [] : [topic])).sort();
    },
    describeTopics: (names) => onceSettled(() => describeTopics(brokers, names)),
    createTopics: (topics) => createTopics(brokers, topics),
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

async function describeTopics(brokers: Brokers, names: readonly string[]): Promise<TopicDescription[]> {
  const { topics, refused } = await brokers.layout(names);
  for (const error of refused.values()) throw error;
  if (topics.size === 0) return [];
  const { resources } = await brokers.askAny('DescribeConfigs', {
    resources: [...topics.keys()].map((name) => ({ type: TOPIC_RESOURCE, name })),
  });
  return names.flatMap((topic) => {
    const layout = topics.get(topic);
    if (!layout) return [];
    const entries = resources.find(({ resourceName }) => resourceName === topic)?.configEntries ?? [];
    const config = Object.fromEntries(
      entries.map(({ configName, configValue }) => [configName, configValue ?? '']),
    );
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
  const reason = failed.errorMessage ?? errorForCode(failed.errorCode).message;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `Kafka would not ${verb} the topic ${JSON.stringify(failed.topic)}: ${reason}`,
  );
}
