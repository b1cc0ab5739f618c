import { Backlog } from '@quadrille/core/internal/observe';
import type { System } from './connect.ts';
import type { Recorded } from './recorded.ts';

/** What each participant has yet to read. Undefined for one of which Kafka will not say. */
export type Backlogs = ReadonlyMap<string, Awaited<ReturnType<Backlog['measure']>> | undefined>;

export async function backlogsOf(
  { transport, topology, participants, eventTopics }: System,
  patienceMs: number,
): Promise<Backlogs> {
  const entries = [...participants].map(async ([name, { topics, consumerGroup }]) => {
    // A service that has retired all its handlers may be gone for good.
    const consumed = topology.handlers
      .filter(({ participant, retired }) => participant === name && !retired)
      .flatMap(({ consumes }) => consumes.map((event) => topics[event]));
    const existing = eventTopics.filter((topic) => consumed.includes(topic));
    try {
      const logs = existing.length > 0 ? await transport.offsets(existing, consumerGroup) : [];
      return [name, await new Backlog(transport, patienceMs).measure(logs)] as const;
    } catch {
      return [name, undefined] as const;
    }
  });
  return new Map(await Promise.all(entries));
}

export function unreadIn(backlogs: Backlogs): (participant: string, event: Located) => boolean {
  return (participant, { record }) => backlogs.get(participant)?.includes(record) ?? false;
}

export interface Located {
  readonly record: Pick<Recorded['record'], 'topic' | 'partition' | 'offset'>;
}
