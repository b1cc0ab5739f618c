import { Unavailable } from '@quadrille/core';
import {
  kafkaAdmin,
  kafkaTransport,
  type SchemaRegistry,
  schemaRegistry,
  type Transport,
} from '@quadrille/core/internal/cluster';
import { type Topology, topologyOf } from '@quadrille/core/internal/flows';
import { type Announcement, ownTopics } from '@quadrille/core/internal/wire';
import type { Command } from 'commander';
import { pino } from 'pino';
import { clusterOf } from '../project/connections.ts';
import { CONFIG_FILE, projectOf } from '../project/project.ts';
import { messageOf } from '../terminal/errors.ts';
import { inform, safe } from '../terminal/output.ts';
import { warnIfTooOld } from '../terminal/too-old.ts';

const REGISTRY_TIMEOUT_MS = 3000;

/** A running system, as its participants have announced it. */
export interface System {
  readonly transport: Transport;
  readonly registry: SchemaRegistry;
  readonly topology: Topology;
  /** Each participant's latest announcement, by name. */
  readonly participants: ReadonlyMap<string, Announcement>;
  /** The announced topics that exist. */
  readonly eventTopics: readonly string[];
  /** Every topic that exists, such as those of outside events. */
  readonly allTopics: readonly string[];
  readonly journalTopic: string;
  readonly commandsTopic: string;
}

/** Connects to the project's Kafka for as long as `use` runs. */
export async function withSystem<Result>(
  command: Command,
  use: (system: System) => Promise<Result>,
): Promise<Result> {
  const { kafka, registry, topicFor } = clusterOf(projectOf(command));
  const log = pino({ level: 'warn' }, { write: warn });
  const admin = kafkaAdmin(kafka, pino({ level: 'silent' }), 'cli');
  const existing = await admin
    .listTopics()
    .catch((cause: unknown) => {
      if (!(cause instanceof Unavailable)) throw cause;
      const [where, why] = [`Kafka at ${kafka.brokers.join(', ')}`, messageOf(cause).replace(/\.$/, '')];
      const brokers = `KAFKA_BROKERS and "kafka.brokers" in ${CONFIG_FILE}`;
      const message = kafka.sasl
        ? `Cannot log in to ${where} with ${kafka.sasl.mechanism}: ${why}. Check the login, ${brokers}.`
        : `Cannot reach ${where}. Start it, or check ${brokers}. (${why})`;
      throw new Error(message, { cause });
    })
    .finally(() => admin.close());

  const transport = kafkaTransport(kafka, log, 'cli');
  try {
    const participants = await announced(transport, topicFor(ownTopics.declarations.name), existing);
    warnIfTooOld(participants.values());
    const topology = topologyOf(participants.values());
    return await use({
      transport,
      registry: schemaRegistry(registry, REGISTRY_TIMEOUT_MS),
      topology,
      participants,
      eventTopics: existing.filter((topic) => topology.eventOfTopic.has(topic)),
      allTopics: existing,
      journalTopic: topicFor(ownTopics.journal.name),
      commandsTopic: topicFor(ownTopics.commands.name),
    });
  } finally {
    await transport.close();
  }
}

async function announced(
  transport: Transport,
  topic: string,
  existing: readonly string[],
): Promise<Map<string, Announcement>> {
  if (!existing.includes(topic)) {
    throw new Error(
      `Kafka has no topic "${topic}". Run "quadrille provision", or check TOPIC_PREFIX and the ACLs.`,
    );
  }
  const participants = new Map<string, Announcement>();
  for await (const batch of transport.read({ topics: [topic] })) {
    for (const { key, value } of batch) {
      const announcement = ownTopics.declarations.parse(value);
      if (announcement) participants.set(announcement.name, announcement);
      else if (value === null) participants.delete(String(key));
    }
  }
  if (participants.size > 0) return participants;
  throw new Error(`No participant has announced itself on "${topic}" yet. Start your services first.`);
}

function warn(line: string): void {
  const { msg, problem } = JSON.parse(line) as { msg?: string; problem?: string };
  inform(`warning: ${safe([msg, problem].filter(Boolean).join(': '))}`);
}

/** Where each partition ends now, as the `from` of a read that must miss nothing after this moment. */
export async function endsOf(
  { transport }: System,
  topics: readonly string[],
): Promise<(topic: string, partition: number) => number | undefined> {
  const offsets = await transport.offsets(topics);
  const ends = new Map(offsets.map(({ topic, partition, end }) => [`${topic}/${partition}`, end]));
  return (topic, partition) => ends.get(`${topic}/${partition}`);
}
