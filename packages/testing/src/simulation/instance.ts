import type { Sagas } from '@quadrille/core';
import {
  applyGroup,
  type Committed,
  DatabaseUnavailable,
  type Delivery,
  type Engine,
  type Job,
  sagasOf,
  type Subscription,
  takeDue,
  type Transport,
} from '@quadrille/core/internal';
import { isSameJob, type JobName } from './moves.ts';
import { Relay } from './relay.ts';
import type { Saboteur } from './saboteur.ts';

export interface Entry {
  readonly name: JobName;
  readonly job: Job;
  readonly onDone?: () => void;
  /** It was in a group that failed. */
  alone?: boolean;
}

/** A participant's process: the real engine, and all that a crash would lose. */
export class Instance {
  readonly name: string;
  readonly engine: Engine<unknown>;
  readonly sagas: Sagas<unknown>;
  readonly relay: Relay;
  readonly #transport: Transport;
  #subscription: Subscription;
  #backlog: Entry[] = [];
  #dueAt = Infinity;

  constructor(engine: Engine<unknown>, transport: Transport, saboteur: Saboteur) {
    this.name = engine.setup.definition.name;
    this.engine = engine;
    this.sagas = sagasOf(engine.setup);
    this.relay = new Relay(engine, transport, saboteur);
    this.#transport = transport;
    this.#subscription = this.#subscribe();
  }

  /** The jobs that could come next. Only those of one saga, handler and topic keep their order. */
  get ready(): Entry[] {
    const backlog = this.#backlog;
    return backlog.filter((entry) => backlog.find(({ name }) => isSameJob(name, entry.name)) === entry);
  }

  get wakesAt(): number {
    return Math.min(this.#dueAt, this.relay.sweepAt);
  }

  onCommitted({ outbox, dueIn = Infinity }: Committed): void {
    this.relay.accept(outbox);
    this.#dueAt = Math.min(this.#dueAt, this.engine.setup.now() + Math.ceil(dueIn));
  }

  /** Picks up what has fallen due. `thorough` asks the database even if nothing seems to have. */
  async poll(thorough: boolean): Promise<void> {
    const now = this.engine.setup.now();
    if (thorough || this.relay.sweepAt <= now) await this.relay.sweep();
    if (!thorough && this.#dueAt > now) return;
    const { jobs, nextIn } = await takeDue(this.engine.setup, {
      room: () => 1000,
      inHand: (handler, what) =>
        this.#backlog
          .filter(
            ({ job }) => job.handler === handler && (what === 'task' ? job.task : job.kind === 'deadline'),
          )
          .map(({ job }) => job.task?.id ?? job.sagaId),
    });
    this.#dueAt = now + Math.ceil(nextIn);
    // Postgres may give equal deadlines in any order.
    for (const job of jobs.toSorted((a, b) => Number(a.sagaId > b.sagaId) - Number(a.sagaId < b.sagaId))) {
      this.#add(job);
    }
  }

  /** Does the jobs in one transaction. False if they were a group that failed, and must each run alone. */
  async work(entries: readonly Entry[]): Promise<boolean> {
    const jobs = entries.map(({ job }) => job);
    for (const job of jobs) await this.engine.prepare(job);
    let postponed: readonly Job[] = [];
    try {
      if (jobs.length > 1) postponed = await applyGroup(this.engine.setup, jobs);
      else if (jobs[0]) await this.engine.handle(jobs[0]);
    } catch (error) {
      if (jobs.length === 1 || error instanceof DatabaseUnavailable) throw error;
      for (const entry of entries) entry.alone = true;
      return false;
    }
    const done = entries.filter(({ job }) => !postponed.includes(job));
    this.#backlog = this.#backlog.filter((entry) => !done.includes(entry));
    for (const { onDone } of done) onDone?.();
    return true;
  }

  /** Starts again from the committed offsets and the database. */
  async restart(): Promise<void> {
    await this.#subscription.close();
    this.#backlog = [];
    this.relay.forget();
    this.#dueAt = -Infinity;
    this.#subscription = this.#subscribe();
  }

  #subscribe(): Subscription {
    return this.#transport.subscribe({
      group: this.name,
      topics: this.engine.events,
      onDeliveries: (deliveries) => deliveries.forEach((delivery) => this.#route(delivery)),
    });
  }

  #route(delivery: Delivery): void {
    const jobs = this.engine.jobsFor(delivery.record, delivery.record.topic);
    let left = jobs.length;
    for (const job of jobs) this.#add(job, () => --left === 0 && delivery.settle());
  }

  #add(job: Job, onDone?: () => void): void {
    const { handler, sagaId, kind, task, envelope } = job;
    const name: JobName = {
      handler,
      sagaId,
      kind: kind === 'event' && task ? 'retry' : kind,
      event: kind === 'event' ? envelope?.type : undefined,
    };
    this.#backlog.push({ name, job, onDone });
  }
}
