import { type clusterFromEnvironment, kafkaTransport } from '@quadrille/core/internal/cluster';
import type { ParticipantDeclaration } from '@quadrille/core/internal/flows';
import { type Announcement, ownTopics } from '@quadrille/core/internal/wire';
import { pino } from 'pino';

export interface Live {
  /** Those that could be read. */
  readonly announcements: readonly Announcement[];
  /** The system as it would be once `deployed` had replaced their namesakes. */
  replacedBy(deployed: readonly ParticipantDeclaration[]): ParticipantDeclaration[];
}

/** What each running participant last announced. */
export async function readLive({
  kafka,
  topicFor,
}: ReturnType<typeof clusterFromEnvironment>): Promise<Live> {
  const topic = topicFor(ownTopics.declarations.name);
  const latest = new Map<string, Buffer>();
  const transport = kafkaTransport(kafka, pino({ enabled: false }), 'cli');
  try {
    for await (const records of transport.read({ topics: [topic] })) {
      for (const { key, value } of records) {
        if (value) latest.set(String(key), value);
        else latest.delete(String(key));
      }
    }
  } finally {
    await transport.close();
  }
  if (latest.size === 0) {
    throw new Error(
      `No participant has announced itself on ${topic}. Start the services, or check TOPIC_PREFIX.`,
    );
  }
  const parsed = [...latest].map(([name, value]) => [name, ownTopics.declarations.parse(value)] as const);
  return {
    announcements: parsed.flatMap(([, announcement]) => announcement ?? []),
    replacedBy(deployed) {
      const system = new Map<string, ParticipantDeclaration | undefined>([
        ...parsed,
        ...deployed.map((each) => [each.name, each] as const),
      ]);
      return [...system].map(([name, declaration]) => {
        if (declaration) return declaration;
        // To skip one would be to prove a system other than the one that runs.
        throw new Error(
          `Cannot read what ${JSON.stringify(name)} announced on ${topic}. Upgrade this command, have that participant announce itself again, or name its module or declarations file.`,
        );
      });
    },
  };
}
