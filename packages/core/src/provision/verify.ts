import { pendingMigrations } from '../database/migrate.ts';
import type { Definition } from '../declare/definition.ts';
import { RegistryClient } from '../wire/registry-client.ts';
import { outsideGaps, outsideTopics } from './outside.ts';
import { type PlannedTopic, planProvisioning } from './plan.ts';
import { databasesOf, type Servers, withAdmin } from './servers.ts';
import { type SubjectGap, subjectGaps } from './subjects.ts';

/** Something that the participants need, and a server lacks. */
export interface Missing {
  readonly kind: 'topic' | 'subject' | 'database';
  /** Of a database, its participant's. */
  readonly name: string;
  readonly problem: string;
}

/** Only reads. It does not see ACLs, and takes any number of partitions and replicas. */
export async function verifyProvisioning(
  definitions: readonly Definition[],
  options: Servers,
): Promise<Missing[]> {
  const plan = planProvisioning(definitions, options);
  const registry = new RegistryClient(options.registry);
  const gaps = [
    ...(await subjectGaps(registry, plan)),
    ...(await outsideGaps(registry, definitions, options)),
  ];
  const outside = outsideTopics(definitions, options);
  const topics = await withAdmin(options, (admin) =>
    admin.describeTopics([...new Set([...plan.topics.map(({ topic }) => topic), ...outside])]),
  );

  const missing: Missing[] = [];
  const add = (kind: Missing['kind'], name: string, problems: readonly string[]): void => {
    missing.push(...problems.map((problem) => ({ kind, name, problem })));
  };
  for (const planned of plan.topics) {
    add(
      'topic',
      planned.topic,
      topicProblems(planned, topics.find(({ topic }) => topic === planned.topic)?.config),
    );
  }
  for (const name of outside) {
    if (!topics.some(({ topic }) => topic === name))
      add('topic', name, ["does not exist, and is its owner's to create"]);
  }
  for (const gap of gaps) add('subject', gap.subject, subjectProblems(gap));
  for (const { definition, url } of databasesOf(definitions, options)) {
    const pending = await pendingMigrations(definition, url);
    add(
      'database',
      definition.name,
      pending.map((name) => `lacks the migration ${name}`),
    );
  }
  return missing;
}

function topicProblems(planned: PlannedTopic, config: PlannedTopic['config'] | undefined): string[] {
  if (!config) return ['does not exist'];
  const limit = (value: string | undefined): number => (Number(value) < 0 ? Infinity : Number(value));
  return Object.entries(planned.config).flatMap(([key, wanted]) => {
    // Compaction would keep only a saga's last event. Keeping events for longer than asked does no harm.
    const isFine = key.startsWith('retention.')
      ? limit(config[key]) >= limit(wanted)
      : config[key] === wanted;
    return isFine ? [] : [`has ${key}=${config[key]}, not ${wanted}`];
  });
}

function subjectProblems({ lacksRule, compatibility, unregistered, problems }: SubjectGap): string[] {
  return [
    ...(unregistered.length > 0 ? ['lacks the schema'] : []),
    ...problems.map(
      (problem) =>
        `${unregistered.length > 0 ? 'cannot take' : 'cannot be read with'} the schema: ${problem}`,
    ),
    ...(lacksRule ? [`lacks the compatibility rule ${compatibility}`] : []),
  ];
}
