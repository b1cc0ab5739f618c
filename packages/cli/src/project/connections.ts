import { clusterFromEnvironment } from '@quadrille/core/internal/cluster';
import { UsageError } from '../terminal/errors.ts';
import { CONFIG_FILE, type Project } from './project.ts';

/** How to reach Kafka and the registry: the environment, as a service reads it, and then the project file. */
export function clusterOf(
  project: Project,
  env: NodeJS.ProcessEnv = process.env,
): ReturnType<typeof clusterFromEnvironment> {
  const connections = {
    KAFKA_BROKERS: env.KAFKA_BROKERS?.trim() || project.kafka?.brokers.join(),
    SCHEMA_REGISTRY_URL: env.SCHEMA_REGISTRY_URL?.trim() || project.registry?.url,
  };
  if (!connections.KAFKA_BROKERS)
    throw new UsageError(`Set KAFKA_BROKERS, or "kafka.brokers" in ${CONFIG_FILE}.`);
  if (!connections.SCHEMA_REGISTRY_URL) {
    throw new UsageError(`Set SCHEMA_REGISTRY_URL, or "registry.url" in ${CONFIG_FILE}.`);
  }
  return clusterFromEnvironment({ ...env, ...connections, TOPIC_PREFIX: topicPrefixOf(project, env) });
}

export function topicPrefixOf(project: Project, env: NodeJS.ProcessEnv = process.env): string {
  return env.TOPIC_PREFIX?.trim() || project.topicPrefix || '';
}

/**
 * Each participant's database: `DATABASE_URL_<NAME>`, then `DATABASE_URL`, then the project file.
 * Pass every participant that the command works on, since `DATABASE_URL` can mean only one of them.
 */
export function databasesOf(
  project: Project,
  participants: readonly string[],
  env: NodeJS.ProcessEnv = process.env,
): Map<string, string | undefined> {
  const own = (name: string): string | undefined => env[variableFor(name)]?.trim() || undefined;
  const shared = env.DATABASE_URL?.trim() || undefined;
  const sharing = participants.filter((name) => !own(name));
  if (shared && sharing.length > 1) {
    throw new UsageError(
      `DATABASE_URL names one database, but ${sharing.join(', ')} each need their own. Unset it, or set ${sharing.map(variableFor).join(', ')}.`,
    );
  }
  const configured = new Map(Object.entries(project.databases));
  return new Map(participants.map((name) => [name, own(name) ?? shared ?? configured.get(name)]));
}

function variableFor(participant: string): string {
  return `DATABASE_URL_${participant.toUpperCase().replaceAll(/\W/g, '_')}`;
}
