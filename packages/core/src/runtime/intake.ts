import { isOfLaterVersion } from '../engine/apply/later-version.ts';
import { applyCommands } from '../engine/intake/commands.ts';
import type { Engine } from '../engine/engine.ts';
import type { Job } from '../engine/job.ts';
import { otherListeners } from '../engine/roster.ts';
import type { Activity } from '../telemetry/activity.ts';
import { readRoster, ROSTER_MAX_AGE_MS } from '../store/roster.ts';
import type { Delivery } from '../transport/transport.ts';
import { COMMANDS_TOPIC, parseCommand } from '../wire/journal.ts';
import { CommandQueue } from './command-queue.ts';
import type { Dispatcher } from './dispatcher.ts';
import { OutsideIntake } from './outside-intake.ts';
import type { Positions } from './positions.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const MAX_REMEMBERED_STARTS = 50_000;

/** Turns deliveries into jobs, and settles each delivery when its last job is done. */
export class Intake<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #dispatcher: Dispatcher<Tx>;
  readonly #positions: Positions<Tx>;
  readonly #outside: OutsideIntake<Tx>;
  readonly #stopping: AbortSignal;
  readonly #events: Map<string, string>;
  /** Start events that this process committed. Their sagas have a row, so they need no look-up. */
  readonly #ownStarts = new Map<string, string>();
  /** For each event, the handlers that listen to it only in other releases. */
  #foreign = new Map<string, string[]>();
  #rosterAt = -Infinity;
  #refreshing: Promise<void> | undefined;
  #held: (readonly Delivery[])[] = [];
  readonly #commands = new CommandQueue((commands) =>
    this.#persist(() => applyCommands(this.#engine.setup, commands)),
  );

  constructor(
    engine: Engine<Tx>,
    dispatcher: Dispatcher<Tx>,
    positions: Positions<Tx>,
    troubles: Troubles,
    topicFor: (name: string) => string,
    stopping: AbortSignal,
  ) {
    this.#engine = engine;
    this.#dispatcher = dispatcher;
    this.#positions = positions;
    this.#outside = new OutsideIntake(engine, troubles, stopping);
    this.#stopping = stopping;
    this.#events = new Map([...engine.events, COMMANDS_TOPIC].map((event) => [topicFor(event), event]));
  }

  get topics(): string[] {
    return [...this.#events.keys()];
  }

  get unknownRecords(): ReadonlyMap<string, number> {
    return this.#outside.unknownRecords;
  }

  observe({ action, eventId, handler }: Activity): void {
    if (action !== 'begin' || !eventId) return;
    // The rest went to partitions of other instances.
    if (this.#ownStarts.size >= MAX_REMEMBERED_STARTS) this.#ownStarts.clear();
    this.#ownStarts.set(eventId, handler);
  }

  accept(deliveries: readonly Delivery[]): void {
    const age = this.#engine.setup.timers.elapsed() - this.#rosterAt;
    if (age > ROSTER_MAX_AGE_MS / 2) this.#refreshing ??= this.#refreshRoster();
    if (age > ROSTER_MAX_AGE_MS || this.#held.length > 0) this.#held.push(deliveries);
    else for (const delivery of deliveries) this.#route(delivery);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#commands.idle(), this.#outside.idle(), this.#refreshing]);
  }

  #route(delivery: Delivery): void {
    const { record } = delivery;
    const event = this.#events.get(record.topic) ?? '';
    if (event === COMMANDS_TOPIC) return this.#obey(delivery);

    const foreign = this.#foreign.get(event);
    const own = this.#engine.consumersOf(event);
    const jobs = this.#engine.jobsFor(record, event, foreign ? [...own, ...foreign] : own).filter((job) => {
      const changed =
        foreign?.includes(job.handler) && this.#engine.setup.definition.handlers.get(job.handler);
      if (changed && !isOfLaterVersion(changed, job)) return false;
      const id = job.envelope?.id ?? '';
      return this.#ownStarts.get(id) !== job.handler || !this.#ownStarts.delete(id);
    });
    if (this.#positions.wasRead(record)) for (const job of jobs) job.readBefore = true;
    if (this.#outside.takes(event))
      this.#outside.add(delivery, jobs, (keyed) => this.#submit(delivery, keyed));
    else this.#submit(delivery, jobs);
  }

  #submit(delivery: Delivery, jobs: readonly Job[]): void {
    let left = jobs.length;
    if (left === 0) return delivery.settle();
    const onDone = (): void => {
      if (--left === 0) delivery.settle();
    };
    for (const job of jobs) this.#dispatcher.submit(job, onDone, () => delivery.revoked);
  }

  #obey(delivery: Delivery): void {
    const { setup } = this.#engine;
    const command = parseCommand(delivery.record.value);
    if (command?.participant !== setup.definition.name) return delivery.settle();
    this.#commands.add(command, delivery);
  }

  async #refreshRoster(): Promise<void> {
    const { database, definition } = this.#engine.setup;
    await this.#persist(async () => {
      const askedAt = this.#engine.setup.timers.elapsed();
      this.#foreign = otherListeners(definition, await readRoster(database, definition));
      this.#rosterAt = askedAt;
    });
    this.#refreshing = undefined;
    // These were fetched before the roster was read, so it is new enough for them however slow it was.
    const held = this.#held;
    this.#held = [];
    if (!this.#stopping.aborted) for (const delivery of held.flat()) this.#route(delivery);
  }

  /** Repeats `work` until it succeeds. False if the participant stopped first. */
  async #persist(work: () => Promise<void>): Promise<boolean> {
    for (let failures = 0; !this.#stopping.aborted; failures++) {
      try {
        await work();
        return true;
      } catch (error) {
        this.#engine.setup.log.debug({ err: error }, 'trying again');
        await this.#engine.setup.timers.pause(
          this.#engine.setup.timers.backoffMs(failures, 2000),
          this.#stopping,
        );
      }
    }
    return false;
  }
}
