import { outsideEventsOf } from '../declare/outside-event.ts';
import type { Engine } from '../engine/engine.ts';
import type { Job } from '../engine/job.ts';
import type { Delivery } from '../transport/transport.ts';
import { keyForUnkeyed, withSource } from '../wire/envelope.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const STALL_MS = 1000;

/** Gives outside events their keys. That can take a request to the registry, and each partition's order is kept. */
export class OutsideIntake<Tx> {
  /** For each event's name, how many records were of a type that no handler takes. */
  readonly unknownRecords: Map<string, number>;
  readonly #warned = new Set<string>();
  readonly #engine: Engine<Tx>;
  readonly #troubles: Troubles;
  readonly #stopping: AbortSignal;
  readonly #events: ReadonlySet<string>;
  readonly #handlers: ReadonlySet<string>;
  /** The last delivery of each partition. */
  readonly #last = new Map<string, Promise<void>>();

  constructor(engine: Engine<Tx>, troubles: Troubles, stopping: AbortSignal) {
    const handlers = [...engine.setup.definition.handlers.values()].filter(
      (each) => outsideEventsOf(each).length > 0,
    );
    this.#engine = engine;
    this.#troubles = troubles;
    this.#stopping = stopping;
    this.#events = new Set(handlers.flatMap(outsideEventsOf).map(({ name }) => name));
    this.unknownRecords = new Map([...this.#events].map((event) => [event, 0]));
    this.#handlers = new Set(handlers.map(({ name }) => name));
  }

  takes(event: string): boolean {
    return this.#events.has(event);
  }

  /** Passes on the delivery's jobs under their keys, without those that skip it. */
  add(delivery: Delivery, jobs: readonly Job[], submit: (jobs: Job[]) => void): void {
    const partition = `${delivery.record.topic}/${delivery.record.partition}`;
    const before = this.#last.get(partition);
    const pass = async (): Promise<void> => {
      await before;
      const own = jobs.filter(({ handler }) => this.#handlers.has(handler));
      if (!(await this.#prepare(own, delivery))) return delivery.revoked ? delivery.settle() : undefined;
      this.#noteUnknown(own);
      submit(jobs.flatMap((job) => (own.includes(job) ? keyed(job) : job)));
    };
    this.#last.set(partition, pass());
  }

  async idle(): Promise<void> {
    await Promise.all(this.#last.values());
  }

  #noteUnknown(jobs: readonly Job[]): void {
    const { unknownType: type, envelope, record } = jobs.find((job) => job.unknownType) ?? {};
    if (!type || !envelope || !record) return;
    this.unknownRecords.set(envelope.type, (this.unknownRecords.get(envelope.type) ?? 0) + 1);
    const { topic, partition, offset } = record;
    if (this.#warned.has(`${topic} ${type}`)) return;
    this.#warned.add(`${topic} ${type}`);
    this.#engine.setup.log.warn(
      { topic, partition, offset, type },
      `Records of the type ${type} are skipped, since no handler takes them. Declare an outside event for it, or add it to the "aliases" of a schema.`,
    );
  }

  /** Waits out an outage of the registry. False if the instance stopped, or lost the partition. */
  async #prepare(jobs: readonly Job[], delivery: Delivery): Promise<boolean> {
    for (let hasFailed = false; !this.#stopping.aborted && !delivery.revoked; hasFailed = true) {
      try {
        for (const job of jobs) await this.#engine.prepare(job);
        if (hasFailed) this.#troubles.end('schema registry');
        return true;
      } catch (error) {
        this.#troubles.begin('schema registry', error);
        await this.#engine.setup.timers.pause(STALL_MS, this.#stopping);
      }
    }
    return false;
  }
}

function keyed(job: Job): Job[] {
  if (job.belongsTo === null) return [];
  const envelope = job.envelope && job.record && withSource(job.envelope, job.record);
  return [{ ...job, envelope, sagaId: job.belongsTo ?? keyForUnkeyed(envelope) }];
}
