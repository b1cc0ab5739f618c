import type { Definition } from '../declare/definition.ts';
import { readBackBy } from '../engine/unit/standing.ts';
import { modelOf } from '../kinds/kinds.ts';
import { COMMANDS_TOPIC, DECLARATIONS_TOPIC, JOURNAL_TOPIC } from '../wire/journal.ts';
import { outsideTopics } from './outside.ts';

/** What one participant's Kafka principal needs. Read and Write each imply Describe. */
export interface PlannedAccess {
  readonly participant: string;
  readonly consumerGroup: string;
  readonly read: readonly string[];
  readonly write: readonly string[];
}

export interface ToolAcl {
  readonly tool: 'console' | 'cli' | 'verify' | 'provision';
  readonly operation: 'Read' | 'Write' | 'Describe' | 'DescribeConfigs' | 'Create';
  readonly resource: 'Topic' | 'Group' | 'Cluster';
  readonly name: string;
  /** The tool does everything else without this ACL. */
  readonly onlyFor?: string;
}

type TopicFor = (name: string) => string;

export function accessOf(definition: Definition, topicFor: TopicFor, groupPrefix: string): PlannedAccess {
  const { name, handlers, publishes } = definition;
  const models = [...handlers.values()].map(({ declaration }) => modelOf(declaration));
  const emitted = [...models.flatMap(({ emits }) => emits), ...publishes.map((event) => event.name)];
  // An origin compares its database with what it has published.
  const published = readBackBy(definition);
  const topics = (names: string[]): string[] => names.map((each) => topicFor(each));
  return {
    participant: name,
    consumerGroup: groupPrefix + name,
    read: topics([
      ...distinct([...models.flatMap(({ consumes }) => consumes), ...published]),
      COMMANDS_TOPIC,
    ]),
    write: topics([...distinct(emitted), DECLARATIONS_TOPIC, JOURNAL_TOPIC]),
  };
}

/** What the console and the commands need, to work on these participants. */
export function toolAclsOf(
  definitions: readonly Definition[],
  participants: readonly PlannedAccess[],
  topicFor: TopicFor,
): ToolAcl[] {
  const events = eventNamesOf(definitions).map((name) => topicFor(name));
  const outside = outsideTopics(definitions, { topicFor }).filter((topic) => !events.includes(topic));
  const consumed = events.filter((topic) => participants.some(({ read }) => read.includes(topic)));
  const histories = [...events, topicFor(DECLARATIONS_TOPIC), topicFor(JOURNAL_TOPIC)];
  const commands = [topicFor(COMMANDS_TOPIC)];
  const own = [...histories, ...commands];
  const groups = participants.map(({ consumerGroup }) => consumerGroup);
  // A topic's defaults are a broker's settings, which belong to the cluster.
  const cluster = ['kafka-cluster'];
  return [
    ...allow('console', 'Read', 'Topic', own),
    ...allow('console', 'Write', 'Topic', commands),
    ...allow('console', 'Describe', 'Topic', outside),
    ...allow('console', 'Describe', 'Group', groups),

    ...allow('cli', 'Read', 'Topic', [...histories, ...outside]),
    ...allow('cli', 'Write', 'Topic', commands),
    ...allow('cli', 'Describe', 'Group', groups),
    ...allow('cli', 'Read', 'Topic', commands, 'rewind'),
    ...allow('cli', 'Read', 'Group', groups, 'rewind'),
    ...allow('cli', 'Write', 'Topic', consumed, 'replay --redeliver'),

    ...allow('verify', 'Describe', 'Topic', [...own, ...outside]),
    ...allow('verify', 'DescribeConfigs', 'Topic', [...own, ...outside]),

    ...allow('provision', 'Create', 'Topic', own),
    ...allow('provision', 'Describe', 'Topic', [...own, ...outside]),
    ...allow('provision', 'DescribeConfigs', 'Topic', own),
    ...allow('provision', 'DescribeConfigs', 'Cluster', cluster, "following the brokers' defaults"),
  ];
}

function allow(
  tool: ToolAcl['tool'],
  operation: ToolAcl['operation'],
  resource: ToolAcl['resource'],
  names: readonly string[],
  onlyFor?: string,
): ToolAcl[] {
  return names.map((name) => ({ tool, operation, resource, name, ...(onlyFor && { onlyFor }) }));
}

export function eventNamesOf(definitions: readonly Definition[]): string[] {
  return distinct(definitions.flatMap(({ events }) => [...events.values()].map(({ name }) => name)));
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}
