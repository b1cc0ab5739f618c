import { Unavailable } from '@quadrille/core';
import type { PartitionOffsets } from '@quadrille/core/internal/cluster';
import { modelOf } from '@quadrille/core/internal/flows';
import { Backlog } from '@quadrille/core/internal/observe';
import type { Announcement } from '@quadrille/core/internal/wire';
import { Gauge } from 'prom-client';
import type { Context } from '../context.ts';
import { Loop } from '../loop.ts';
import { type Catalog, loadCatalog } from '../tracker/catalog.ts';
import { offsetsOfExisting } from '../tracker/existing.ts';
import { OwedConfirms, type Reading } from './confirms.ts';
import { promptly } from './promptly.ts';

const EVERY_MS = 2000;

/** Measures how far each participant, and the console itself, is behind its topics. */
export class LagWatch {
  readonly loop: Loop;
  /** Both are empty while Kafka or Postgres does not answer: an old figure would mislead. */
  behind: number | null = null;
  participants: ReadonlyMap<string, Reading> = new Map();
  /** It has read all but the last few seconds. */
  isCurrent = false;
  /** Why Postgres did not answer at the last look. */
  databaseOutage: string | undefined;
  readonly #context: Context;
  readonly #own: Backlog;
  readonly #backlogs = new Map<string, Backlog>();
  readonly #confirms: OwedConfirms;

  constructor(context: Context) {
    this.#context = context;
    this.#own = new Backlog(context.transport);
    this.#confirms = new OwedConfirms(context);
    this.loop = new Loop('check for new records', context.log);
    const gauge: Gauge = new Gauge({
      name: 'quadrille_console_lag_records',
      help: 'Records that the console has yet to read',
      registers: [context.metrics],
      collect: () => gauge.set(this.behind ?? Number.NaN),
    });
  }

  start(hasTables: () => boolean): void {
    this.loop.start(async () => {
      if (!hasTables()) return 50;
      try {
        await this.#measure();
      } catch (error) {
        this.behind = null;
        this.isCurrent = false;
        this.participants = new Map();
        throw error;
      }
      return EVERY_MS;
    });
  }

  async #measure(): Promise<void> {
    const { transport, topics } = this.#context;
    const { read, catalog } = await this.#stored();
    const wanted = [topics.declarations, topics.journal, ...catalog.tracked.keys()];
    const logs = await promptly('Kafka', offsetsOfExisting(transport, wanted));
    const own = await this.#own.measure(
      logs.map((log) => ({ ...log, committed: read.get(`${log.topic} ${log.partition}`) })),
    );
    const readings = await Promise.all(catalog.announcements.map((each) => this.#readingOf(each)));
    const participants = new Map(readings.flat());
    // Until it has read the announcements, it does not know how much else there is.
    const isCurrent = own.lateSince === undefined && (catalog.announcements.length > 0 || own.records === 0);
    if (isCurrent) await promptly('Postgres', this.#confirms.update(catalog, participants));
    this.behind = own.records;
    this.isCurrent = isCurrent;
    this.participants = participants;
  }

  async #stored(): Promise<{ read: ReadonlyMap<string, number>; catalog: Catalog }> {
    const { database } = this.#context;
    try {
      // Offsets first, so that every announcement which they count as read is in the catalog.
      const rows = await promptly(
        'Postgres',
        database.query<{ log: string; next: number }>(
          `select topic || ' ' || partition as log, next::float8 from console.offsets`,
        ),
      );
      const catalog = await promptly('Postgres', loadCatalog(database));
      this.databaseOutage = undefined;
      return { read: new Map(rows.map(({ log, next }) => [log, next])), catalog };
    } catch (error) {
      this.databaseOutage = error instanceof Unavailable ? error.message : undefined;
      throw error;
    }
  }

  /** A group that may not be described hides only its own figure. */
  async #readingOf({ name, handlers, consumerGroup, topics }: Announcement): Promise<[string, Reading][]> {
    const { transport, patienceMs } = this.#context;
    const backlog = this.#backlogs.get(name) ?? new Backlog(transport, patienceMs);
    this.#backlogs.set(name, backlog);
    // A service that has retired all its handlers may be gone for good.
    const events = handlers.map(modelOf).flatMap(({ retired, consumes }) => (retired ? [] : consumes));
    const consumed = [...new Set(events.flatMap((event) => topics[event] ?? []))];
    try {
      const logs: PartitionOffsets[] =
        consumed.length > 0
          ? await promptly('Kafka', offsetsOfExisting(transport, consumed, consumerGroup))
          : [];
      return [[name, { ...(await backlog.measure(logs)), logs }]];
    } catch {
      return [];
    }
  }
}
