import { Contention, DatabaseUnavailable, isTimeout } from '../database/errors.ts';
import { migrate, migrationFolders } from '../database/migrate.ts';
import { outsideEventsOf } from '../declare/outside-event.ts';
import { Unavailable } from '../errors.ts';
import { modelOf } from '../kinds/kinds.ts';
import { requireDeclared } from '../store/roster.ts';
import { WriterSchemas } from '../store/schemas.ts';
import type { IncomingRecord } from '../transport/transport.ts';
import { UnreadableRecord } from '../wire/codec.ts';
import { envelopeOf, keyForUnkeyed, sagaIdOf } from '../wire/envelope.ts';
import { framed } from '../wire/framing.ts';
import { copiesOf } from '../wire/read-event.ts';
import { callsIn } from './calls/calls.ts';
import { performEffect } from './effects/effect.ts';
import { failureOf, unreadable } from './unit/failure.ts';
import { applyGroup } from './apply/group.ts';
import { isOutside, type Job } from './job.ts';
import { joinRoster, type Place } from './roster.ts';
import { prepareOutsideEvent } from './runners/outside-event.ts';
import { RecordTypes } from './runners/record-types.ts';
import { runnerOf } from './runners/runners.ts';
import type { Setup } from './setup.ts';

export type EngineOptions<Tx> = Omit<
  Setup<Tx>,
  'schemas' | 'startsAt' | 'holds' | 'habits' | 'callsIn' | 'runnerOf'
>;

/** A participant's work, with no broker and no timers: records in, transactions and outbox rows out. */
export class Engine<Tx> {
  readonly setup: Setup<Tx>;
  /** Milliseconds from opening until every instance is sure to know this one's handlers. */
  readonly startsIn: number;
  /** The handlers that only a later release had, when this one opened. */
  readonly later: readonly string[];
  readonly #recordTypes: RecordTypes;
  readonly #consumers = new Map<string, string[]>();

  /** Migrates the database, and records this release's handlers and schemas in it. */
  static async open<Tx>(options: EngineOptions<Tx>): Promise<Engine<Tx>> {
    const { definition, database, log } = options;
    const applied = await migrate(database, migrationFolders(definition), { log });
    if (applied.length > 0) log.info({ migrations: applied }, 'migrated');
    await requireDeclared(database, definition);
    for (const handler of definition.handlers.values())
      await runnerOf(handler).checkRelease?.(database, definition.name);
    const schemas = new WriterSchemas(definition.events.values());
    await schemas.save(database);
    const place = await joinRoster(database, definition);
    if (place.later.length > 0)
      log.warn(
        { steps: place.later },
        'a later release has handlers that this one lacks; their work is kept for it',
      );
    const setup: Setup<Tx> = {
      ...options,
      schemas,
      startsAt: place.startsAt,
      holds: new Set(),
      habits: new Map(),
      runnerOf,
      callsIn: (tx) => callsIn(setup, tx),
    };
    return new Engine(setup, place);
  }

  private constructor(setup: Setup<Tx>, { startsIn, later, laterEvents }: Place) {
    this.setup = setup;
    this.#recordTypes = new RecordTypes(setup.definition, setup.registry);
    this.startsIn = startsIn;
    this.later = later;
    for (const { name, declaration } of setup.definition.handlers.values()) {
      for (const event of modelOf(declaration).consumes)
        this.#consumers.set(event, [...this.consumersOf(event), name]);
    }
    for (const event of laterEvents) this.#consumers.set(event, [...this.consumersOf(event)]);
  }

  /** The events to subscribe to. */
  get events(): string[] {
    return [...this.#consumers.keys()];
  }

  consumersOf(event: string): readonly string[] {
    return this.#consumers.get(event) ?? [];
  }

  /** A job for each handler of this record's event. */
  jobsFor(
    record: IncomingRecord,
    event: string,
    handlers: readonly string[] = this.consumersOf(event),
  ): Job[] {
    const envelope = envelopeOf(record, event);
    const key = sagaIdOf(record);
    const sagaId = typeof key === 'string' ? key : keyForUnkeyed(envelope);
    return handlers.map((handler) => {
      const declared = this.setup.definition.handlers.get(handler);
      const ask = declared && modelOf(declared.declaration).serves ? envelope.ask : undefined;
      return { sagaId, handler, ask, kind: 'event', envelope, record };
    });
  }

  /** Decodes the job's event, if its handler needs that. Throws `Unavailable` while the registry is down. */
  async prepare(job: Job): Promise<void> {
    const { definition, registry } = this.setup;
    const { record, envelope } = job;
    const handler = definition.handlers.get(job.handler);
    const event = envelope && definition.events.get(envelope.type);
    if (!record || !handler || job.decoded || job.failure) return;
    try {
      const outside = outsideEventsOf(handler).filter(({ name }) => name === envelope?.type);
      if (outside.length > 0)
        return await prepareOutsideEvent(this.setup, this.#recordTypes, outside, job, record);
      if (job.sagaId.startsWith('?')) requireKey(record);
      if (event && modelOf(handler.declaration).needsData(event.name)) {
        await this.#recordTypes.refuseNamesake(event, record);
        job.decoded = await copiesOf(registry, event, framed(record));
      }
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      job.failure = error instanceof UnreadableRecord ? unreadable(error) : failureOf(error);
    }
  }

  /** Does one prepared job alone, and parks it if it fails. Throws only when it is worth calling again. */
  async handle(job: Job): Promise<void> {
    const attempt = (): Promise<unknown> =>
      isOutside(job) ? performEffect(this.setup, job) : applyGroup(this.setup, [job]);
    try {
      await attempt();
    } catch (error) {
      if (job.failure || error instanceof DatabaseUnavailable || error instanceof Contention) throw error;
      job.failure = failureOf(error);
      await attempt().catch((cause: unknown) => {
        // The transaction that overran may hold the saga's lock for a while yet.
        const isOwnLock = isTimeout(error) && cause instanceof Contention;
        // Otherwise the database is in trouble, so the failure may have been that too. It does not count.
        if (!isOwnLock) job.failure = undefined;
        throw cause;
      });
    }
  }
}

function requireKey(record: IncomingRecord): void {
  const key = sagaIdOf(record);
  if (typeof key !== 'string') throw key;
}
