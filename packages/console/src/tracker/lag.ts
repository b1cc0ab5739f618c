import type { PartitionOffsets } from '@quadrille/core/internal/cluster';
import { modelOf } from '@quadrille/core/internal/flows';
import { Gauge } from 'prom-client';
import type { Context } from '../context.ts';
import { Loop } from '../loop.ts';
import { loadCatalog } from './catalog.ts';
import { offsetsOfExisting } from './existing.ts';

const EVERY_MS = 2000;

/** Measures how far each participant, and the console itself, is behind its topics. */
export class LagWatch {
  readonly loop: Loop;
  /** Both are empty while Kafka or Postgres does not answer: an old figure would mislead. */
  behind: number | null = null;
  participants: ReadonlyMap<string, number> = new Map();
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
    this.loop = new Loop('measure lag', context.log);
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
        this.participants = new Map();
        throw error;
      }
      return EVERY_MS;
    });
  }

  async #measure(): Promise<void> {
    const { database, transport, topics } = this.#context;
    const { announcements, tracked } = await loadCatalog(database);
    const own = await offsetsOfExisting(transport, [topics.declarations, topics.journal, ...tracked.keys()]);
    const read = await database.query<PartitionOffsets>(
      `select start, "end", coalesce(next, 0)::float8 as committed
       from json_to_recordset($1) as log (topic text, partition int, start float8, "end" float8)
       left join console.offsets using (topic, partition)`,
      [JSON.stringify(own)],
    );
    this.behind = lagOf(read);

    const participants = new Map<string, number>();
    for (const { name, handlers, consumerGroup, topics: topicOf } of announcements) {
      const events = handlers.flatMap((handler) => modelOf(handler).consumes);
      const consumed = new Set(events.flatMap((event) => topicOf[event] ?? []));
      // One participant's deleted topic, or a group that may not be described, hides only its own figure.
      const offsets = await transport.offsets([...consumed], consumerGroup).catch(() => undefined);
      if (offsets) participants.set(name, lagOf(offsets));
    }
    this.participants = participants;
  }
}

function lagOf(partitions: readonly PartitionOffsets[]): number {
  return partitions.reduce(
    (lag, { start, end, committed = 0 }) => lag + Math.max(0, end - Math.max(start, committed)),
    0,
  );
}
