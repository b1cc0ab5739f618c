import type { ClusterDescription, TopicDescription } from '../kafka/admin.ts';

// An event leaves the outbox once Kafka has acknowledged it. From then on it survives the loss of a
// broker only if another has it too, and if no broker that lacks it can become the leader.
const IN_SYNC = 'min.insync.replicas';
const UNCLEAN = 'unclean.leader.election.enable';
const SAFE_COPIES = 2;
/** One more, so that writing goes on while a broker is down. */
const USUAL_COPIES = 3;
const RISK = 'an event that Kafka has acknowledged can be lost with a single broker';

export const DURABILITY_DEFAULTS: readonly string[] = ['default.replication.factor', IN_SYNC, UNCLEAN];

export interface Durability {
  readonly replicationFactor: number;
  readonly config: Readonly<Record<string, string>>;
}

/** For new topics. Without a cluster to look at, it is for three brokers or more, whatever their defaults. */
export function durabilityFor(asked: number | undefined, cluster?: ClusterDescription): Durability {
  const { brokers = USUAL_COPIES, defaults = {} } = cluster ?? {};
  const copies =
    asked ?? Math.max(Math.min(USUAL_COPIES, brokers), Number(defaults['default.replication.factor'] ?? 1));
  const inherited = Number(defaults[IN_SYNC] ?? 1);
  const inSync = Math.min(copies, Math.max(SAFE_COPIES, inherited));
  const electsUncleanly = !cluster || defaults[UNCLEAN] === 'true';
  // Some hosted services forbid setting these, so only what differs from the brokers' default is stated.
  return {
    replicationFactor: copies,
    config: {
      ...(inSync !== inherited && { [IN_SYNC]: String(inSync) }),
      ...(copies > 1 && electsUncleanly && { [UNCLEAN]: 'false' }),
    },
  };
}

export function canBeSafe({ replicationFactor }: Durability): boolean {
  return replicationFactor >= SAFE_COPIES;
}

/** Why a topic can lose an acknowledged event with one broker, or has fewer copies than were asked for. */
export function weaknessesOf({ replicationFactor, config }: TopicDescription, asked = 0): string[] {
  const copies = Math.max(asked, SAFE_COPIES);
  return [
    ...(replicationFactor < copies
      ? [`a replication factor of ${replicationFactor}, not ${copies} or more`]
      : []),
    ...(Number(config[IN_SYNC]) < SAFE_COPIES
      ? [`${IN_SYNC}=${config[IN_SYNC]}, not ${SAFE_COPIES} or more`]
      : []),
    ...(config[UNCLEAN] === 'true' ? [`${UNCLEAN}=true, not false`] : []),
  ];
}

/** One line for all the topics that are weak in the same way. */
export function weaknessWarnings(topics: readonly TopicDescription[], asked: number | undefined): string[] {
  const namesByWeakness = new Map<string, string[]>();
  for (const each of topics) {
    const weakness = weaknessesOf(each, asked).join('; ');
    if (weakness) namesByWeakness.set(weakness, [...(namesByWeakness.get(weakness) ?? []), each.topic]);
  }
  return [...namesByWeakness].map(
    ([weakness, names]) =>
      `These topics are not safe (${weakness}): ${names.join(', ')}. Change that with Kafka's own tools: below ${SAFE_COPIES} copies in sync, or with unclean elections, ${RISK}.`,
  );
}

export function singleCopyWarning({ brokers }: ClusterDescription): string {
  return brokers < SAFE_COPIES
    ? `Kafka has one broker, so topics get one copy, and ${RISK}. In production, use three.`
    : `With a replication factor of 1, ${RISK}. In production, leave it at its default.`;
}
