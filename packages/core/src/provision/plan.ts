import type { Definition } from '../declare/definition.ts';
import { isDuration, milliseconds } from '../declare/duration.ts';
import { QuadrilleError } from '../errors.ts';
import type { Cluster } from '../transport/options.ts';
import { schemaText } from '../wire/avro.ts';
import { COMMANDS_TOPIC, DECLARATIONS_TOPIC, JOURNAL_TOPIC } from '../wire/journal.ts';
import { subjectOf } from '../wire/registry.ts';
import { accessOf, eventNamesOf, type PlannedAccess, type ToolAcl, toolAclsOf } from './access.ts';
import { type Durability, durabilityFor } from './durability.ts';
import { isTrimmedCopy } from './evolution.ts';
import type { TopicSettings } from './provision.ts';

export const COMPATIBILITY = 'FULL_TRANSITIVE';
const OWN_TOPICS = [DECLARATIONS_TOPIC, JOURNAL_TOPIC, COMMANDS_TOPIC];
const TOPIC_NAME = /^[\w.-]{1,249}$/;

export interface PlannedTopic {
  readonly topic: string;
  readonly partitions: number;
  readonly replicationFactor: number;
  readonly config: Readonly<Record<string, string>>;
}

export interface PlannedSubject {
  readonly subject: string;
  readonly compatibility: typeof COMPATIBILITY;
  /** The exact texts to register: one, unless the participants were built with different versions. */
  readonly schemas: readonly string[];
}

export interface Plan {
  readonly topics: readonly PlannedTopic[];
  readonly subjects: readonly PlannedSubject[];
  readonly acls: readonly PlannedAccess[];
  readonly toolAcls: readonly ToolAcl[];
}

export interface PlanOptions extends TopicSettings, Pick<Cluster, 'topicFor'> {
  /** Comes before a participant's name in that of its consumer group. */
  readonly groupPrefix?: string;
}

/** What these participants need of Kafka and the registry. It asks no server. */
export function planProvisioning(definitions: readonly Definition[], options: PlanOptions = {}): Plan {
  const { topicFor = (name) => name, groupPrefix = '' } = options;
  const topics = planTopics(definitions, options, durabilityFor(options.replicationFactor));
  const acls = definitions.map((definition) => accessOf(definition, topicFor, groupPrefix));
  const emitters = (name: string): Definition[] =>
    definitions.filter((_, index) => acls[index]?.write.includes(topicFor(name)));
  return {
    topics,
    subjects: eventNamesOf(definitions).map((name) => ({
      subject: subjectOf(topicFor(name)),
      compatibility: COMPATIBILITY,
      schemas: schemasOf(name, definitions, emitters(name)),
    })),
    acls,
    toolAcls: toolAclsOf(definitions, acls, topicFor),
  };
}

export function planTopics(
  definitions: readonly Definition[],
  options: PlanOptions,
  durability: Durability,
): PlannedTopic[] {
  const { topicFor = (name) => name } = options;
  const names = [...eventNamesOf(definitions), ...OWN_TOPICS];
  requireOwnTopics(names, topicFor);
  return names.map((name) => ({ topic: topicFor(name), ...settingsOf(name, options, durability) }));
}

function schemasOf(
  name: string,
  definitions: readonly Definition[],
  emitters: readonly Definition[],
): string[] {
  const textsIn = (some: readonly Definition[]): string[] => [
    ...new Set(some.flatMap(({ events }) => events.get(name) ?? []).map(schemaText)),
  ];
  const written = textsIn(emitters);
  return textsIn(definitions).filter(
    (text) =>
      written.length === 0 || written.includes(text) || !written.every((each) => isTrimmedCopy(text, each)),
  );
}

function settingsOf(
  name: string,
  options: TopicSettings,
  { replicationFactor, config: safety }: Durability,
): Omit<PlannedTopic, 'topic'> {
  const { partitions = 6, retention = 'unlimited' } = options;
  requireCount('partitions', partitions);
  requireCount('replicationFactor', replicationFactor);
  if (retention !== 'unlimited' && !(isDuration(retention) && milliseconds(retention) > 0)) {
    throw misconfigured(
      `The retention is ${JSON.stringify(retention)}. Write "unlimited", or a time such as "30d".`,
    );
  }
  if (name === DECLARATIONS_TOPIC) {
    return { partitions: 1, replicationFactor, config: { 'cleanup.policy': 'compact', ...safety } };
  }
  const retentionMs = retention === 'unlimited' ? -1 : milliseconds(retention);
  return {
    partitions: name === COMMANDS_TOPIC ? 1 : partitions,
    replicationFactor,
    // All three are stated, since a broker's defaults could otherwise drop events that nobody has read.
    config: {
      'cleanup.policy': 'delete',
      'retention.ms': String(retentionMs),
      'retention.bytes': '-1',
      ...safety,
    },
  };
}

function requireOwnTopics(names: readonly string[], topicFor: (name: string) => string): void {
  const owners = new Map<string, string>();
  for (const name of names) {
    const topic = topicFor(name);
    if (typeof topic !== 'string' || !TOPIC_NAME.test(topic)) {
      throw misconfigured(
        `The topic of "${name}" would be ${JSON.stringify(topic)}. Use up to 249 letters, digits, ".", "_" or "-".`,
      );
    }
    // Kafka refuses two topics that differ only in "." and "_".
    const key = topic.replaceAll('_', '.');
    const owner = owners.get(key);
    if (owner)
      throw misconfigured(`"${owner}" and "${name}" would share the topic "${topic}". Give each its own.`);
    owners.set(key, name);
  }
}

function requireCount(setting: string, value: number): void {
  if (Number.isInteger(value) && value >= 1 && value < 2 ** 15) return;
  throw misconfigured(`"${setting}" is ${value}. Use a whole number from 1 to 32767.`);
}

function misconfigured(message: string): QuadrilleError {
  return new QuadrilleError('INVALID_CONFIGURATION', message);
}
