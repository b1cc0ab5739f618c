import {
  type Cluster,
  type EventType,
  type IncomingRecord,
  type Note,
  type OutgoingRecord,
  type OutsideEvent,
  type Participant,
  participant as declare,
  provision,
  QuadrilleError,
  type RunningParticipant,
  type StartOptions,
} from '@quadrille/core';
import { definitionOf } from '@quadrille/core/internal/flows';
import { ownTopics } from '@quadrille/core/internal/wire';
import { pino } from 'pino';
import { Stack } from '../stack/stack.ts';
import type { SandboxOptions, StartArguments } from './options.ts';
import { outsideRecord } from './outside.ts';
import { Queries } from './queries.ts';
import { allDone, type Named, Resources, SESSION_TIMEOUT } from './resources.ts';
import { type Headers, type SeenEvent, Topics } from './topics.ts';
import { type Condition, until, type WaitOptions } from './until.ts';

const nameOf = (topic: EventType | OutsideEvent | string): string =>
  typeof topic === 'string' ? topic : topic.name;

/** Gives these participants topics and databases of their own on real servers, until `close`. Starts none of them. */
export async function sandbox(
  participants: readonly Named[],
  { partitions = 2, ...options }: SandboxOptions = {},
): Promise<Sandbox> {
  const box = new Sandbox(await Stack.open(options), partitions);
  try {
    await box.add(...participants);
  } catch (error) {
    await box.close().catch(() => {});
    throw error;
  }
  return box;
}

export class Sandbox {
  readonly stack: Stack;
  /** Comes before the name of each topic and consumer group. */
  readonly prefix: string;
  readonly cluster: Required<Cluster>;
  readonly #log = pino({ level: process.env.LOG_LEVEL?.trim().toLowerCase() || 'silent' });
  readonly #resources: Resources;
  readonly #topics: Topics;
  readonly #queries = new Queries();
  readonly #events = new Map<string, EventType>();
  readonly #started: Promise<{ stop(): Promise<void> } | undefined>[] = [];
  readonly #closing = new AbortController();
  #closed: Promise<void> | undefined;

  constructor(stack: Stack, partitions: number) {
    this.stack = stack;
    this.#resources = new Resources(stack, partitions);
    this.prefix = this.#resources.prefix;
    this.cluster = this.#resources.cluster;
    this.#topics = new Topics(this.cluster, this.#log);
  }

  /** Provisions more participants. One with a known name is a new version, and keeps its database. */
  async add(...participants: readonly Named[]): Promise<void> {
    await this.#resources.provision(participants);
    await this.#resources.createOutsideTopics(participants, this.#log);
    for (const participant of participants) {
      for (const [name, event] of definitionOf(participant).events) this.#events.set(name, event);
    }
  }

  /** Starts an instance in this process. Instances of one participant share its consumer group. */
  async start<Deps, Tx>(
    participant: Participant<Deps, Tx>,
    ...[overrides]: StartArguments<NoInfer<Deps>, NoInfer<Tx>>
  ): Promise<RunningParticipant<Tx>> {
    const starting = participant.start({
      ...this.cluster,
      database: this.databaseUrl(participant),
      consumerGroup: this.prefix + participant.name,
      logger: this.#log,
      signal: this.#closing.signal,
      ...overrides,
    } as StartOptions<Deps, Tx>);
    this.#started.push(starting.catch(() => undefined));
    return starting;
  }

  /** The variables that put a service's own process in this sandbox. Stop the process before `close`. */
  env(participant: Named): Record<string, string> {
    return {
      ...this.stack.env(),
      DATABASE_URL: this.databaseUrl(participant),
      KAFKA_SESSION_TIMEOUT: SESSION_TIMEOUT,
      TOPIC_PREFIX: this.prefix,
    };
  }

  databaseUrl(participant: Named): string {
    return this.#resources.databaseUrl(participant);
  }

  /** An empty database that belongs to no participant. Returns its URL. */
  createDatabase(): Promise<string> {
    return this.#resources.createDatabase();
  }

  /** The rows of one statement, run in a participant's database or at a URL. */
  async query<Row = Record<string, unknown>>(
    database: Named | string,
    sql: string,
    params?: readonly unknown[],
  ): Promise<Row[]> {
    return this.#queries.run<Row>(
      typeof database === 'string' ? database : this.databaseUrl(database),
      sql,
      params,
    );
  }

  /** Publishes an event as another service would, and returns its record. A header set to undefined is left out. */
  async send<Data>(
    event: EventType<Data>,
    key: string,
    data: NoInfer<Data>,
    headers: Headers = {},
  ): Promise<OutgoingRecord> {
    const write = (): Promise<OutgoingRecord> => this.#topics.recordOf(event, key, data, headers);
    const record = await write().catch(async (error: unknown) => {
      const isUnregistered = error instanceof QuadrilleError && error.code === 'NOT_PROVISIONED';
      if (!isUnregistered || !this.#events.has(event.name)) throw error;
      // A participant that only reads an event registers no new version of it. Its sender does.
      await provision({ ...this.cluster, participants: [declare('sandbox', { publishes: [event] })] });
      return write();
    });
    await this.#topics.send(event.name, [record]);
    return record;
  }

  /** Publishes a record as the owner of an outside event's topic would: as JSON, or as Avro with its schema registered. */
  async sendOutside(
    event: OutsideEvent,
    record: { readonly key?: unknown; readonly data: unknown },
  ): Promise<void> {
    await this.#topics.send(event.name, [await outsideRecord(this.cluster, event, record)]);
  }

  /** Publishes records as they are: one that was sent or read before, or any bytes. */
  sendRaw(
    topic: EventType | OutsideEvent | string,
    ...records: readonly Partial<OutgoingRecord>[]
  ): Promise<void> {
    const whole = records.map(({ key = null, value = null, headers = {} }) => ({ key, value, headers }));
    return this.#topics.send(nameOf(topic), whole);
  }

  /** Every event in Kafka now, or one saga's, oldest first. An event that was published twice is there twice. */
  events(sagaId?: string): Promise<SeenEvent[]> {
    return this.#topics.events([...this.#events.values()], sagaId);
  }

  eventsOf<Data>(event: EventType<Data>, sagaId?: string): Promise<SeenEvent<Data>[]> {
    return this.#topics.events([event], sagaId);
  }

  /** A topic's records as they are stored, readable or not. */
  records(topic: EventType | OutsideEvent | string): Promise<IncomingRecord[]> {
    return this.#topics.read([nameOf(topic)]);
  }

  /** The journal, or one saga's part of it: retries, dead letters, empty undos and the like. */
  async notes(sagaId?: string): Promise<Note[]> {
    return (await this.#topics.read([ownTopics.journal.name], sagaId)).flatMap(
      ({ value }) => ownTopics.journal.parse(value) ?? [],
    );
  }

  /** Asks until the condition gives something truthy, and returns that. Throws `TIMED_OUT`, naming `what`. */
  until<Value>(what: string, condition: Condition<Value>, options?: WaitOptions): Promise<Value> {
    return this.#queries.during(() => until(what, condition, options));
  }

  /** Waits for a saga's first event of this type. */
  waitFor<Data>(event: EventType<Data>, sagaId: string, options?: WaitOptions): Promise<SeenEvent<Data>> {
    return until(`${event.name} of ${sagaId}`, async () => (await this.eventsOf(event, sagaId))[0], options);
  }

  /** Stops what `start` started, then drops the databases and topics. Safe to repeat. */
  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    this.#closing.abort();
    try {
      // Clients go first, so that none is left sending to a deleted topic.
      await allDone([this.#topics.close(), ...this.#started.map(async (started) => (await started)?.stop())]);
    } finally {
      await this.#resources.remove(this.#log).finally(() => this.stack.close());
    }
  }
}
