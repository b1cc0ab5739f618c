import type { Consumer, GroupPartitionsAssigner } from '@platformatic/kafka';
import { kafkaParts as parts } from '@quadrille/core/internal/cluster';
import { type Clients, discard, REQUEST_TIMEOUT_MS } from './clients.ts';

/** The default client's own, so that the two can share a group while a system switches. */
const PROTOCOL = { name: parts.ASSIGNER, version: 0 };
const HEARTBEAT_MS = 1000;

export interface GroupEvents {
  /** A request to join follows at once. */
  onRebalance(): void;
  onJoined(partitions: readonly parts.Place[]): void;
  onHeartbeat(): void;
  /** The consumer is of no more use. */
  onFailure(error: unknown): void;
}

export interface Seat {
  readonly group: string;
  readonly topics: readonly string[];
  readonly sessionTimeout: number;
  /** Of the consumer before, so that the group need not wait for it to expire. */
  readonly memberId: string | null;
}

/**
 * A consumer that joins the group, and serves until its first failure. After one the library sends no more
 * heartbeats, and it never looks for the group's coordinator again.
 */
export function joinGroup(clients: Clients, seat: Seat, events: GroupEvents): Consumer {
  const { sessionTimeout } = seat;
  const consumer = clients.consumer(seat.group, {
    // A consumer is replaced when its topics change. Looking again would delay a commit into the next generation.
    metadataMaxAge: Number.MAX_SAFE_INTEGER,
    requestTimeout: sessionTimeout + REQUEST_TIMEOUT_MS,
    sessionTimeout,
    rebalanceTimeout: sessionTimeout,
    heartbeatInterval: Math.min(HEARTBEAT_MS, sessionTimeout / 4),
    protocols: [PROTOCOL],
    partitionAssigner,
  });
  const whileOpen =
    <Payload>(listener: (payload: Payload) => void) =>
    (payload?: Payload): void => {
      if (!consumer.closed) listener(payload as Payload);
    };
  const fail = whileOpen((error: unknown) => {
    events.onFailure(error);
    discard(consumer);
  });
  consumer.memberId = seat.memberId;
  consumer.topics.trackAll(...seat.topics);
  consumer.on('error', fail);
  consumer.on('consumer:heartbeat:error', ({ error }) => fail(error));
  consumer.on(
    'consumer:heartbeat:end',
    whileOpen(() => events.onHeartbeat()),
  );
  consumer.on(
    'consumer:group:rebalance',
    whileOpen(() => events.onRebalance()),
  );
  consumer.on('consumer:group:join', ({ assignments = [] }) => {
    if (consumer.closed) return;
    events.onJoined(
      assignments.flatMap(({ topic, partitions }) => partitions.map((partition) => ({ topic, partition }))),
    );
  });
  consumer.joinGroup({}).catch(fail);
  return consumer;
}

/** Through a consumer of its own, since a request to join holds up its connection until the whole group has answered. */
export async function leaveGroup(
  clients: Clients,
  group: string,
  memberId: string,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const consumer = clients.consumer(group);
  signal.addEventListener('abort', () => discard(consumer));
  consumer.memberId = memberId;
  await new Promise((resolve) => consumer.leaveGroup(false, resolve));
}

const partitionAssigner: GroupPartitionsAssigner = (_leader, members, _topics, metadata) => {
  const subscribers = [...members.values()].map(({ memberId, topics = [] }) => ({ memberId, topics }));
  const partitions = [...metadata.topics].flatMap(([topic, layout]) =>
    layout.partitions.map((_, partition) => ({ topic, partition })),
  );
  return [...parts.assign(subscribers, partitions)].map(([memberId, share]) => {
    const assignments = new Map<string, { topic: string; partitions: number[] }>();
    for (const { topic, partition } of share)
      assignments.set(topic, {
        topic,
        partitions: [...(assignments.get(topic)?.partitions ?? []), partition],
      });
    return { memberId, assignments };
  });
};
