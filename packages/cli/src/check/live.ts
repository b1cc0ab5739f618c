import { type clusterFromEnvironment, kafkaTransport } from '@quadrille/core/internal/cluster';
import { type Announcement, ownTopics } from '@quadrille/core/internal/wire';
import { pino } from 'pino';

/** What each running participant last announced. */
export async function liveDeclarations({
  kafka,
  topicFor,
}: ReturnType<typeof clusterFromEnvironment>): Promise<Announcement[]> {
  const topic = topicFor(ownTopics.declarations.name);
  const latest = new Map<string, Buffer>();
  const transport = kafkaTransport(kafka, pino({ enabled: false }));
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
  // To skip one would be to prove a system other than the one that runs.
  return [...latest].map(([name, value]) => {
    const announcement = ownTopics.declarations.parse(value);
    if (announcement) return announcement;
    throw new Error(
      `Cannot read what ${JSON.stringify(name)} announced on ${topic}. Upgrade this command, or have that participant announce itself again.`,
    );
  });
}
