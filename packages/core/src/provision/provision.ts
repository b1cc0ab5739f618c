import { definitionOf, isParticipant } from '../declare/definition.ts';
import type { Duration } from '../declare/duration.ts';
import { QuadrilleError } from '../errors.ts';
import type { Cluster } from '../transport/options.ts';

/** These apply to the topics that are created. One that exists is never changed. */
export interface TopicSettings {
  /** The most instances of a participant that can share an event's work. Default 6. */
  readonly partitions?: number;
  /** Default 3, or as many as there are brokers, or the brokers' own default if that is higher. */
  readonly replicationFactor?: number;
  /** A participant that is down for longer loses events, and replay reaches no further back. Default unlimited. */
  readonly retention?: Duration | 'unlimited';
}

export interface ProvisionOptions extends Cluster, TopicSettings {
  /** What `participant()` returned, for one service or for all. */
  readonly participants: readonly { readonly name: string }[];
  /** A participant's Postgres URL. Without one, its tables are left for `start` to create. */
  readonly databaseFor?: (participant: string) => string | undefined;
}

/** What was missing, and now is not. All are empty when there was nothing to do. */
export interface Provisioned {
  readonly topics: readonly string[];
  /** Those that were given a new version, or their compatibility rule. */
  readonly subjects: readonly string[];
  readonly migrations: readonly { readonly participant: string; readonly name: string }[];
  /** What a person should look into. Absent when there is nothing. */
  readonly warnings?: readonly string[];
}

/**
 * Creates the topics, subjects and tables that these participants need. Safe to repeat, and to run
 * from several places at once. Throws `INCOMPATIBLE_SCHEMA` before it has changed anything.
 */
export async function provision({ participants, ...options }: ProvisionOptions): Promise<Provisioned> {
  if (!participants.every(isParticipant)) {
    throw new QuadrilleError('INVALID_CONFIGURATION', '"participants" must list what participant() returns.');
  }
  // Loaded here, so that a module that only declares pays for no Kafka or Postgres client.
  const { applyProvisioning } = await import('./apply.ts');
  return applyProvisioning(participants.map(definitionOf), options);
}
