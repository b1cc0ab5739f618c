import { pendingMigrations } from '../database/migrate.ts';
import type { Definition } from '../declare/definition.ts';
import { RegistryClient } from '../wire/registry-client.ts';
import { outsideGaps } from './outside.ts';
import { planProvisioning } from './plan.ts';
import { databasesOf, type Servers, withAdmin } from './servers.ts';
import { type SubjectGap, subjectGaps } from './subjects.ts';
import { topicProblems, type Warn } from './topics.ts';

/** Something that the participants need, and a server lacks. */
export interface Missing {
  readonly kind: 'topic' | 'subject' | 'database';
  /** Of a database, its participant's. */
  readonly name: string;
  readonly problem: string;
}

/** Only reads. It does not see ACLs, and takes any number of partitions. */
export async function verifyProvisioning(
  definitions: readonly Definition[],
  options: Servers,
  warn: Warn = () => {},
): Promise<Missing[]> {
  const plan = planProvisioning(definitions, options);
  const registry = new RegistryClient(options.registry);
  const gaps = [
    ...(await subjectGaps(registry, plan)),
    ...(await outsideGaps(registry, definitions, options)),
  ];
  const topics = await withAdmin(options, (admin) => topicProblems(admin, definitions, options, warn));

  const missing: Missing[] = topics.map((topic) => ({ kind: 'topic', ...topic }));
  const add = (kind: Missing['kind'], name: string, problems: readonly string[]): void => {
    missing.push(...problems.map((problem) => ({ kind, name, problem })));
  };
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
