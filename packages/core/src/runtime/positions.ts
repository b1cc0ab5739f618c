import type { Session } from '../database/session.ts';
import type { Engine } from '../engine/engine.ts';
import { Output } from '../engine/unit/output.ts';
import {
  type Advance,
  advance,
  markOffsetLost,
  markRecordsLost,
  type Position,
  readPositions,
} from '../store/positions.ts';
import type { Loop } from '../timing.ts';
import type {
  Gap,
  IncomingRecord,
  PartitionOffsets,
  Place,
  PositionWatcher,
} from '../transport/transport.ts';
import { describeLoss, type Loss } from '../wire/journal.ts';

const SAVE_DELAY_MS = 5000;

const keyOf = ({ topic, partition }: Place): string => `${topic} ${partition}`;

/** Keeps in Postgres how far each partition has been read, and reports what Kafka has lost of that. */
export class Positions<Tx> implements PositionWatcher {
  readonly #engine: Engine<Tx>;
  /** By topic. The topic of commands is not among them: a lost command leaves its dead letter open. */
  readonly #events: Map<string, string>;
  readonly #known = new Map<string, Position>();
  readonly #unsaved = new Map<string, Advance>();
  readonly #saving: Loop;

  constructor(engine: Engine<Tx>, topicFor: (name: string) => string) {
    this.#engine = engine;
    this.#saving = engine.setup.timers.loop(() => this.#save());
    this.#events = new Map(engine.events.map((event) => [topicFor(event), event]));
  }

  /** The time rules out a record of another log, which has taken the place of the one that was read. */
  wasRead(record: IncomingRecord): boolean {
    const known = this.#known.get(keyOf(record));
    return known !== undefined && record.offset < known.next && record.timestamp <= known.readAt;
  }

  onTaken(partitions: readonly PartitionOffsets[]): Promise<void> {
    const { name } = this.#engine.setup.definition;
    return this.#examine(partitions, async (session, watched) => {
      const advances = watched.map(({ topic, partition, start, end, committed }) => {
        const next = committed !== undefined && committed <= end ? committed : undefined;
        // An offset past the end vouches for no record.
        return {
          topic,
          partition,
          next: next ?? (committed ? 0 : start),
          committed: committed !== undefined,
        };
      });
      await advance(session, name, advances);
      const losses: Loss[] = [];
      for (const { committed, ...place } of watched) {
        if (committed !== undefined || !(await markOffsetLost(session, name, place))) continue;
        losses.push({ type: 'offset-lost', topic: place.topic, partition: place.partition });
      }
      return losses;
    });
  }

  onGap(gap: Gap): Promise<void> {
    const { name } = this.#engine.setup.definition;
    const { topic, partition, offset, start, end } = gap;
    return this.#examine([gap], async (session): Promise<Loss[]> => {
      const isPastEnd = offset >= start;
      const losses: Loss[] = [];
      if (isPastEnd && (await markOffsetLost(session, name, gap)))
        losses.push({ type: 'offset-lost', topic, partition, pastEnd: { offset, end } });
      const from = await markRecordsLost(session, name, gap, isPastEnd ? 0 : offset, start);
      if (from !== undefined) losses.push({ type: 'records-lost', topic, partition, from, to: start });
      return losses;
    });
  }

  onCommitted(offsets: readonly (Place & { readonly offset: number })[]): void {
    for (const { topic, partition, offset: next } of offsets) {
      const advanced = { topic, partition, next, committed: true };
      if (this.#events.has(topic)) this.#unsaved.set(keyOf(advanced), advanced);
    }
    if (this.#unsaved.size > 0) this.#saving.wake(SAVE_DELAY_MS);
  }

  /** Call this after the last commit. */
  async stop(): Promise<void> {
    await this.#saving.stop();
    await this.#save();
  }

  /** A loss and its note commit together, before any offset can move past it. */
  async #examine<Partition extends Place>(
    partitions: readonly Partition[],
    find: (session: Session<Tx>, watched: readonly Partition[]) => Promise<Loss[]>,
  ): Promise<void> {
    const { setup } = this.#engine;
    const watched = partitions.filter(({ topic }) => this.#events.has(topic));
    if (watched.length === 0) return;
    await this.#saveNow();
    const { losses, positions } = await setup.database.transaction(async (session) => {
      const found = await find(session, watched);
      const stored = await readPositions(session, setup.definition.name);
      const output = new Output(setup, session);
      for (const loss of found) output.note({ ...loss, handler: this.#handlersOf(loss), sagaId: null });
      output.flush();
      return { losses: found, positions: stored };
    });
    for (const position of positions) this.#known.set(keyOf(position), position);
    for (const loss of losses)
      setup.log[loss.type === 'records-lost' ? 'error' : 'warn'](loss, describeLoss(loss));
  }

  #handlersOf({ topic }: Place): string {
    return this.#engine.consumersOf(this.#events.get(topic) ?? '').join(', ');
  }

  async #save(): Promise<number> {
    try {
      await this.#saveNow();
      return Infinity;
    } catch (error) {
      this.#engine.setup.log.debug({ err: error }, 'could not save how far the topics have been read');
      return SAVE_DELAY_MS;
    }
  }

  async #saveNow(): Promise<void> {
    const { database, definition } = this.#engine.setup;
    const advances = [...this.#unsaved.values()];
    if (advances.length === 0) return;
    await advance(database, definition.name, advances);
    for (const saved of advances)
      if (this.#unsaved.get(keyOf(saved)) === saved) this.#unsaved.delete(keyOf(saved));
  }
}
