import type { Definition } from '../declare/definition.ts';
import { messageOf } from '../errors.ts';
import type { KafkaAdmin } from '../kafka/admin.ts';
import {
  canBeSafe,
  DURABILITY_DEFAULTS,
  durabilityFor,
  singleCopyWarning,
  weaknessesOf,
  weaknessWarnings,
} from './durability.ts';
import { outsideTopics } from './outside.ts';
import { type PlannedTopic, type PlanOptions, planTopics } from './plan.ts';

export type Warn = (message: string) => void;

/** Creates those that are missing, and returns their names. */
export async function createTopics(
  admin: KafkaAdmin,
  definitions: readonly Definition[],
  options: PlanOptions,
  warn: Warn,
): Promise<string[]> {
  const existing = new Set(await admin.listTopics());
  const cluster = await admin.describeCluster(DURABILITY_DEFAULTS);
  const durability = durabilityFor(options.replicationFactor, cluster);
  const planned = planTopics(definitions, options, durability);
  const names = planned.map(({ topic }) => topic);
  const missing = planned.filter(({ topic }) => !existing.has(topic));
  await admin.createTopics(missing);

  if (canBeSafe(durability)) {
    const warnings = await admin.describeTopics(names).then(
      (topics) => weaknessWarnings(topics, options.replicationFactor),
      (error: unknown) => [`The topics' replication was not checked. ${messageOf(error)}`],
    );
    for (const warning of warnings) warn(warning);
  } else if (missing.length > 0) warn(singleCopyWarning(cluster));
  for (const topic of outsideTopics(definitions, options)) {
    if (existing.has(topic) || names.includes(topic)) continue;
    warn(
      `The topic ${topic} of an outside event does not exist. Check its name, or have its owner create it.`,
    );
  }
  return missing.map(({ topic }) => topic);
}

/** What is wrong with each topic. Less durability than the cluster can give is a problem, and no more is a warning. */
export async function topicProblems(
  admin: KafkaAdmin,
  definitions: readonly Definition[],
  options: PlanOptions,
  warn: Warn,
): Promise<{ name: string; problem: string }[]> {
  const cluster = await admin.describeCluster([]);
  const durability = durabilityFor(options.replicationFactor, cluster);
  const planned = planTopics(definitions, options, { ...durability, config: {} });
  const outside = outsideTopics(definitions, options);
  const described = await admin.describeTopics([
    ...new Set([...planned.map(({ topic }) => topic), ...outside]),
  ]);
  const topics = new Map(described.map((each) => [each.topic, each]));

  const mustBeSafe = canBeSafe(durability);
  if (!mustBeSafe) warn(singleCopyWarning(cluster));
  const problemsOf = ({ topic, config }: PlannedTopic): string[] => {
    const found = topics.get(topic);
    if (!found) return ['does not exist'];
    const weaknesses = mustBeSafe ? weaknessesOf(found, options.replicationFactor) : [];
    return [...differences(config, found.config), ...weaknesses].map((problem) => `has ${problem}`);
  };
  return [
    ...planned.flatMap((each) => problemsOf(each).map((problem) => ({ name: each.topic, problem }))),
    ...outside
      .filter((name) => !topics.has(name))
      .map((name) => ({ name, problem: "does not exist, and is its owner's to create" })),
  ];
}

function differences(planned: PlannedTopic['config'], config: PlannedTopic['config']): string[] {
  const limit = (value: string | undefined): number => (Number(value) < 0 ? Infinity : Number(value));
  return Object.entries(planned).flatMap(([key, wanted]) => {
    // Compaction would keep only a saga's last event. Keeping events for longer than asked does no harm.
    const isFine = key.startsWith('retention.')
      ? limit(config[key]) >= limit(wanted)
      : config[key] === wanted;
    return isFine ? [] : [`${key}=${config[key]}, not ${wanted}`];
  });
}
