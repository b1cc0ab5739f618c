import { isDeepStrictEqual } from 'node:util';
import type { IncomingRecord } from '@quadrille/core';
import { migrate } from '@quadrille/core/internal/database';
import { Counter } from 'prom-client';
import type { Context } from '../context.ts';
import { Loop } from '../loop.ts';
import { applyBatch, loadOffsets } from './apply.ts';
import { Backlog } from './backlog.ts';
import { type Batch, batchOf, type Reading, readingOf } from './batch.ts';
import { type Catalog, catalogOf, loadCatalog } from './catalog.ts';
import { drain } from './drain.ts';
import { offsetsOfExisting } from './existing.ts';

const MIGRATIONS = [{ owner: '@quadrille/console', folder: new URL('../../migrations', import.meta.url) }];
const LOOK_FOR_MISSING_TOPICS_MS = 30_000;

/** Copies what the topics say into the console's database. It joins no consumer group. */
export class Tracker {
  readonly loop: Loop;
  readonly #context: Context;
  readonly #records: Counter<'outcome'>;
  #catalog: Catalog = catalogOf([]);
  #hasTables = false;

  constructor(context: Context) {
    this.#context = context;
    this.loop = new Loop('track sagas', context.log);
    this.#records = new Counter({
      name: 'quadrille_console_records_total',
      help: 'Records that the console has read',
      labelNames: ['outcome'],
      registers: [context.metrics],
    });
  }

  get hasTables(): boolean {
    return this.#hasTables;
  }

  start(): void {
    this.loop.start(async (stopping) => {
      const reading = new AbortController();
      const end = (): void => reading.abort();
      stopping.addEventListener('abort', end);
      try {
        await this.#prepare(reading);
        if (!reading.signal.aborted) await this.#follow(reading);
        return 0;
      } finally {
        end();
        stopping.removeEventListener('abort', end);
      }
    });
  }

  /**
   * Declarations come first, so that no saga is folded against half of its flow. All are read again,
   * since the console that stored them may have been too old to understand them.
   */
  async #prepare(reading: AbortController): Promise<void> {
    const { database, transport, topics } = this.#context;
    await migrate(database, MIGRATIONS);
    this.#catalog = await loadCatalog(database);
    this.#hasTables = true;
    const latest = new Map<string, IncomingRecord>();
    for await (const records of transport.read({ topics: [topics.declarations], signal: reading.signal })) {
      for (const record of records) latest.set(`${record.partition} ${String(record.key)}`, record);
    }
    if (reading.signal.aborted) return;
    const backlog = new Backlog<Reading>();
    for (const record of [...latest.values()].toSorted((a, b) => a.offset - b.offset))
      backlog.add(record, this.#read(record));
    const { items, offsets } = backlog.take(backlog.size);
    await this.#store(batchOf(items, offsets));
  }

  /** Returns when the set of topics may have changed, to begin again from the stored offsets. */
  async #follow(reading: AbortController): Promise<void> {
    const { database, transport, topics } = this.#context;
    const { tracked } = this.#catalog;
    const wanted = [topics.declarations, topics.journal, ...tracked.keys()];
    const partitions = await offsetsOfExisting(transport, wanted);
    const existing = [...new Set(partitions.map(({ topic }) => topic))];
    if (existing.length < wanted.length)
      setTimeout(() => reading.abort(), LOOK_FOR_MISSING_TOPICS_MS).unref();

    const from = await loadOffsets(database, partitions);
    this.loop.progressed();
    await drain({
      source: transport.read({ topics: existing, from, follow: true, byTime: true, signal: reading.signal }),
      reading,
      read: (record) => this.#read(record),
      store: async (batch) => {
        await this.#store(batch);
        if (!isDeepStrictEqual(tracked, this.#catalog.tracked)) reading.abort();
      },
    });
  }

  #read(record: IncomingRecord): Reading {
    return readingOf(record, this.#context.topics, this.#catalog.tracked);
  }

  async #store(batch: Batch): Promise<void> {
    this.#catalog = await this.#context.database.transaction((transaction) =>
      applyBatch(transaction, this.#catalog, batch),
    );
    const { announcements, events, notes, unreadable } = batch;
    this.#records.inc({ outcome: 'stored' }, announcements.length + events.length + notes.length);
    this.#records.inc({ outcome: 'unreadable' }, unreadable);
  }
}
