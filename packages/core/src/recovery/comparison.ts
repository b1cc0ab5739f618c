import type { AnyOriginHandler } from '../declare/definition.ts';
import type { Ending } from '../declare/origin.ts';
import type { Engine } from '../engine/engine.ts';
import type { IncomingRecord, PartitionOffsets } from '../transport/transport.ts';
import { envelopeOf, sagaIdOf } from '../wire/envelope.ts';
import { adoptEndings, unaccountedFor } from './adopt.ts';
import { originsOf, readBackBy, requestsOf } from '../engine/unit/standing.ts';
import { recoverableOf } from './origins/origins.ts';
import type { Sighting, Topics } from './origins/recoverable.ts';
import { adoptRequests } from './requests.ts';
import { advanceMark, type Mark, markBehind, markBlind } from './mark.ts';

/** Each saga of a batch may need a lock, and Postgres has room for some thousands. */
const BATCH = 500;

type Place = Pick<IncomingRecord, 'topic' | 'partition'>;

const placeOf = ({ topic, partition }: Place): string => `${topic}/${partition}`;

/**
 * One pass over what a participant's origins have published since the mark, which brings the
 * database into line with it. Any number may run at once, and one that is cut short loses nothing.
 */
export class Comparison<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #topics: Topics;
  readonly #mark: Mark;
  readonly #onBehind: () => void;

  constructor(engine: Engine<Tx>, topics: Topics, mark: Mark, onBehind: () => void) {
    this.#engine = engine;
    this.#topics = topics;
    this.#mark = mark;
    this.#onBehind = onBehind;
  }

  async run(): Promise<void> {
    const { definition } = this.#engine.setup;
    const origins = originsOf(definition);
    const decisive = readBackBy(definition);
    // Endings come first, so that only sagas with none are left to be found among the requests, and then the starts.
    const starts = origins.map(({ flow }) => flow.starts.name);
    for (const event of new Set([...decisive, ...starts, ...origins.flatMap(awaitedBy)])) {
      await this.#read(event, decisive.includes(event), async (records) => {
        for (const origin of origins) {
          const { starts, completes, cancels } = origin.flow;
          const sightings = (): Sighting[] => sightingsOf(origin, event, records);
          if (event === completes.name) await this.#compareEndings(origin, 'completed', sightings());
          else if (event === cancels.name) await this.#compareEndings(origin, 'cancelled', sightings());
          else if (event === starts.name) await this.#compareStarts(sightings());
          else if (requestsOf(origin).includes(event)) await this.#compareRequests(origin, sightings());
          else if (awaitedBy(origin).includes(event))
            await recoverableOf(origin).awaited?.keep(this.#engine.setup, sightings());
        }
      });
    }
  }

  async #compareEndings(
    origin: AnyOriginHandler,
    ending: Ending,
    sightings: readonly Sighting[],
  ): Promise<void> {
    const { setup } = this.#engine;
    const missing = await unaccountedFor(setup, sightings, (status) => status === ending);
    if (missing.length === 0) return;
    const lostCommits = missing.some(
      ({ status = 'running', envelope }) => status === 'running' && envelope.source === setup.definition.name,
    );
    if (lostCommits && !this.#mark.beganAt) {
      await markBehind(setup.database, this.#mark);
      this.#onBehind();
    }
    await adoptEndings(setup, origin, ending, missing);
  }

  #compareRequests(origin: AnyOriginHandler, sightings: readonly Sighting[]): Promise<void> {
    const recovering = this.#mark.beganAt !== null;
    return adoptRequests(this.#engine.setup, origin, sightings, {
      recovering,
      onLacking: async (session) => {
        if (recovering) return;
        await markBehind(session, this.#mark);
        this.#onBehind();
      },
    });
  }

  /** A forgotten saga has no deadline, and its events may all have been read, so nothing else would end it. */
  async #compareStarts(sightings: readonly Sighting[]): Promise<void> {
    const engine = this.#engine;
    for (const { record, envelope, handler } of await unaccountedFor(engine.setup, sightings, () => true)) {
      for (const job of engine.jobsFor(record, envelope.type, [handler])) {
        await engine.prepare(job);
        await engine.handle(job);
      }
    }
  }

  /** Gives `compare` the records from the mark to the end, and moves the mark past each batch. */
  async #read(
    event: string,
    isDecisive: boolean,
    compare: (records: readonly IncomingRecord[]) => Promise<void>,
  ): Promise<void> {
    const { transport, topicFor, signal } = this.#topics;
    const { database } = this.#engine.setup;
    const topics = [topicFor(event)];
    const logs = await transport.offsets(topics);
    const next = new Map<string, number>();
    for (const log of logs) next.set(placeOf(log), await this.#resumeAt(log, isDecisive));
    if (logs.every((log) => next.get(placeOf(log)) === log.end)) return;

    const from = (topic: string, partition: number): number => next.get(placeOf({ topic, partition })) ?? 0;
    for await (const records of transport.read({ topics, from, signal })) {
      for (let index = 0; index < records.length && !signal.aborted; index += BATCH) {
        const batch = records.slice(index, index + BATCH);
        const last = batch.at(-1) as IncomingRecord;
        await compare(batch);
        await advanceMark(
          database,
          this.#mark,
          placeOf(last),
          from(last.topic, last.partition),
          last.offset + 1,
        );
        next.set(placeOf(last), last.offset + 1);
      }
    }
    // A read that is aborted ends quietly, and must not pass for a whole one.
    signal.throwIfAborted();
  }

  async #resumeAt(log: PartitionOffsets, isDecisive: boolean): Promise<number> {
    const { database } = this.#engine.setup;
    const stored = this.#mark.offsets[placeOf(log)] ?? 0;
    if (stored >= log.start && stored <= log.end) return stored;
    if (isDecisive && stored < log.start) await markBlind(database, this.#mark, await this.#oldestTime(log));
    await advanceMark(database, this.#mark, placeOf(log), stored, log.start);
    return log.start;
  }

  async #oldestTime({ topic, partition }: Place): Promise<number | undefined> {
    const { transport, signal } = this.#topics;
    for await (const [oldest] of transport.read({ topics: [topic], partition, signal }))
      return oldest?.timestamp;
    signal.throwIfAborted();
    return undefined;
  }
}

function awaitedBy(origin: AnyOriginHandler): readonly string[] {
  return recoverableOf(origin).awaited?.events ?? [];
}

/** One for each saga of this origin, or for each of its asks. Flows may share an event, and then its header says whose it is. */
function sightingsOf(
  origin: AnyOriginHandler,
  event: string,
  records: readonly IncomingRecord[],
): Sighting[] {
  const { name, flow } = origin;
  const isPerAsk = requestsOf(origin).includes(event);
  const sightings = new Map<string, Sighting>();
  for (const record of records) {
    const [sagaId, envelope] = [sagaIdOf(record), envelopeOf(record, event)];
    if (typeof sagaId !== 'string' || (envelope.flow ?? flow.name) !== flow.name) continue;
    const key = isPerAsk ? `${envelope.ask} ${sagaId}` : sagaId;
    if (!sightings.has(key)) sightings.set(key, { sagaId, handler: name, envelope, record });
  }
  return [...sightings.values()];
}
