import type { IncomingRecord } from '@quadrille/core';
import type { Context } from '../context.ts';
import { Loop } from '../loop.ts';
import { loadOffsets, takeTurn } from '../tracker/apply.ts';
import { offsetsOfExisting } from '../tracker/existing.ts';
import { saveCommands } from './commands.ts';
import { catchUpOutcomes } from './outcomes.ts';

const WAIT_FOR_TABLES_MS = 50;
const WAIT_FOR_TOPIC_MS = 5000;

/**
 * Follows the commands topic, which holds every repair, whoever sent it. It is apart from the tracker
 * because a console needs no right to read that topic in order to track sagas and send its own repairs.
 */
export class CommandReader {
  readonly loop: Loop;
  readonly #context: Context;
  #hasCaughtUp = false;

  constructor(context: Context) {
    this.#context = context;
    this.loop = new Loop(`read ${context.topics.commands}`, context.log);
  }

  /** Until then, a database from a backup may hold a repair that was stopped since. */
  get hasTried(): boolean {
    return this.#hasCaughtUp || this.loop.problem !== undefined;
  }

  start(hasTables: () => boolean): void {
    this.loop.start(async (stopping) => {
      if (!hasTables()) return WAIT_FOR_TABLES_MS;
      await this.#context.database.transaction(async (transaction) => {
        await takeTurn(transaction);
        await catchUpOutcomes(transaction);
      });
      await this.#read(stopping, false);
      this.#hasCaughtUp = !stopping.aborted;
      this.loop.progressed();
      await this.#read(stopping, true);
      return WAIT_FOR_TOPIC_MS;
    });
  }

  async #read(signal: AbortSignal, follow: boolean): Promise<void> {
    const { database, transport, topics } = this.#context;
    const partitions = await offsetsOfExisting(transport, [topics.commands]);
    if (partitions.length === 0) return;
    const from = await loadOffsets(database, partitions);
    for await (const records of transport.read({ topics: [topics.commands], from, follow, signal }))
      await this.#store(records);
  }

  #store(records: readonly IncomingRecord[]): Promise<void> {
    const offsets = new Map(
      records.map(({ topic, partition, offset }) => [partition, { topic, partition, next: offset + 1 }]),
    );
    return this.#context.database.transaction(async (transaction) => {
      await takeTurn(transaction);
      await saveCommands(transaction, records);
      await transaction.query(
        `insert into console.offsets (topic, partition, next)
         select * from json_to_recordset($1) as read (topic text, partition int, next bigint)
         on conflict (topic, partition) do update set next = excluded.next`,
        [JSON.stringify([...offsets.values()])],
      );
    });
  }
}
