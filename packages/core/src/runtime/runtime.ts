import { setMaxListeners } from 'node:events';
import { declarationOf, knownNameOf } from '../declare/definition.ts';
import type { Engine } from '../engine/engine.ts';
import { originOf } from '../engine/calls/calls.ts';
import { sagasOf } from '../engine/calls/sagas.ts';
import type { Job } from '../engine/job.ts';
import type { Committed } from '../engine/setup.ts';
import type { Recovery } from '../recovery/recovery.ts';
import { countTasks } from '../store/due.ts';
import { readLastLosses } from '../store/positions.ts';
import { logActivity } from '../telemetry/activity-log.ts';
import { Metrics } from '../telemetry/metrics.ts';
import type { Subscription, Transport } from '../transport/transport.ts';
import { requireSagaId } from '../wire/envelope.ts';
import { DECLARATIONS_TOPIC, type Note } from '../wire/journal.ts';
import type { CrashGuard } from './crash-guard.ts';
import type { DatabaseWatch } from './database-watch.ts';
import { Dispatcher } from './dispatcher.ts';
import { Endings } from './endings.ts';
import { announcing, housekeeping } from './housekeeping.ts';
import { Intake } from './intake.ts';
import type { RuntimeOptions } from './options.ts';
import { Positions } from './positions.ts';
import { Relay } from './relay.ts';
import { watchingLaterHandlers } from './rollback.ts';
import type { Health, RunningParticipant } from './running.ts';
import { Rush } from './rush.ts';
import { Scheduler } from './scheduler.ts';
import type { Settings } from './settings.ts';
import type { Loop } from '../timing.ts';
import type { Troubles } from '../telemetry/troubles.ts';
import { Worker } from './worker.ts';

/** How long stopping waits for a server. What is left is in Postgres or Kafka, for the next start. */
const FAREWELL_MS = 3000;

/** Those who are told what was committed. */
export interface Hooks extends Pick<RuntimeOptions, 'metrics' | 'onDeadLetter'> {
  /** Takes the place of the log, the metrics and `onDeadLetter`. */
  readonly onCommitted?: (committed: Committed) => void;
}

interface Parts<Tx> {
  readonly engine: Engine<Tx>;
  readonly guard: CrashGuard;
  readonly watch: DatabaseWatch<Tx>;
  readonly recovery: Recovery<Tx> | undefined;
  readonly troubles: Troubles;
  readonly transport: Transport;
  readonly hooks: Hooks;
  readonly settings: Settings;
}

/** An engine at work: the parts that feed it from Kafka and the clock, and publish what it commits. */
export class Runtime<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #guard: CrashGuard;
  readonly #recovery: Recovery<Tx> | undefined;
  readonly #troubles: Troubles;
  readonly #hooks: Hooks;
  readonly #settings: Settings;
  readonly #stopping = new AbortController();
  readonly #transport: Transport;
  readonly #dispatcher: Dispatcher<Tx>;
  readonly #positions: Positions<Tx>;
  readonly #intake: Intake<Tx>;
  readonly #scheduler: Scheduler<Tx>;
  readonly #rush: Rush;
  readonly #relay: Relay<Tx>;
  readonly #endings: Endings<Tx>;
  readonly #subscription: Subscription;
  readonly #chores: Loop[];
  readonly #metrics: Metrics | undefined;
  readonly #unwatch: (() => void) | undefined;
  #stopped: Promise<void> | undefined;

  constructor({ engine, guard, watch, recovery, troubles, transport, hooks, settings }: Parts<Tx>) {
    const { setup } = engine;
    const { definition, database, log, timers } = setup;
    const { topicFor, consumerGroup, pruneAfterMs } = settings;
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    this.#engine = engine;
    this.#guard = guard;
    this.#recovery = recovery;
    this.#troubles = troubles;
    this.#hooks = hooks;
    this.#settings = settings;
    this.#transport = transport;
    this.#rush = new Rush(timers.elapsed, () => this.#relay.sendGathered());
    const worker = new Worker(engine, guard, watch, troubles, signal);
    this.#dispatcher = new Dispatcher(definition, worker, timers, {
      ...settings,
      rush: this.#rush,
      onlySetForms: database.isOpaque === true,
      // A driver expects all that is due to be done without moving the clock.
      gathersBookkeeping: !setup.virtualTime,
    });
    this.#positions = new Positions(engine, topicFor);
    this.#intake = new Intake(engine, this.#dispatcher, this.#positions, troubles, topicFor, signal);
    this.#scheduler = new Scheduler(setup, this.#dispatcher, troubles);
    this.#relay = new Relay(setup, this.#transport, troubles, topicFor);
    this.#endings = new Endings(setup);
    this.#subscription = this.#transport.subscribe({
      group: consumerGroup,
      topics: this.#intake.topics,
      onDeliveries: (deliveries) => this.#intake.accept(deliveries),
      watcher: this.#positions,
    });

    const topics = Object.fromEntries([...definition.events.keys()].map((event) => [event, topicFor(event)]));
    const announcement = { ...declarationOf(definition), consumerGroup, topics, pruneAfterMs };
    this.#chores = [
      announcing(timers, this.#transport, topicFor(DECLARATIONS_TOPIC), announcement),
      housekeeping(setup, pruneAfterMs),
      watch.keepLooking(),
      ...(setup.virtualTime ? [] : [watchingLaterHandlers(setup, engine.later.length > 0)]),
    ];
    this.#metrics = hooks.metrics && Metrics.of(hooks.metrics);
    this.#unwatch = this.#metrics?.watch({
      participant: definition.name,
      handlers: [...definition.handlers.keys()].map((name) => knownNameOf(definition, name)),
      ready: () => this.#health().ready,
      outboxAgeMs: () => this.#relay.ageMs,
      lag: () => this.#subscription.lag(),
      tasks: async () => this.#renamed(await countTasks(database, definition.name)),
      unknownRecords: () => this.#intake.unknownRecords,
      losses: () => readLastLosses(database, definition.name),
    });
    log.info({ consumerGroup, groupCommit: settings.groupCommit }, 'started');
  }

  api(): RunningParticipant<Tx> {
    const { setup } = this.#engine;
    return {
      ...sagasOf(setup, { ...this.#settings, onTransaction: () => this.#rush.join() }),
      waitForEnding: async (origin, sagaId, signal) => {
        requireSagaId(sagaId);
        return this.#endings.wait({ sagaId, handler: originOf(setup, origin).name }, signal);
      },
      health: () => this.#health(),
      stop: () => (this.#stopped ??= this.#stop()),
    };
  }

  get jobsInHand(): number {
    return this.#dispatcher.jobsInHand;
  }

  /** For jobs that neither the log nor the clock has brought. */
  submit(jobs: readonly Job[]): void {
    for (const job of jobs) this.#dispatcher.submit(job, () => {});
  }

  lookForWork(): void {
    this.#scheduler.wake(0);
  }

  onCommitted(committed: Committed): void {
    const { definition, log, virtualTime } = this.#engine.setup;
    this.#relay.onCommitted(committed.outbox, virtualTime ? 0 : this.#rush.lingerMs);
    if (committed.dueIn !== undefined) this.#scheduler.wake(committed.dueIn);
    for (const activity of committed.activities) {
      this.#endings.observe(activity);
      this.#intake.observe(activity);
      this.#scheduler.observe(activity);
      this.#recovery?.observe(activity);
    }
    if (this.#hooks.onCommitted) return this.#hooks.onCommitted(committed);
    // Logs and metrics wait until the events are on their way.
    setImmediate(() => {
      const [activities, notes] = [this.#renamed(committed.activities), this.#renamed(committed.notes)];
      for (const activity of activities) logActivity(log, activity);
      this.#metrics?.count(definition.name, { activities, notes });
      for (const note of notes) void this.#callHook(note);
    });
  }

  onUnseenWrite(): void {
    this.#relay.expectCommit();
  }

  /** Logs, metrics and hooks call a handler what its code calls it. */
  #renamed<Item extends { readonly handler: string }>(items: readonly Item[]): Item[] {
    return items.map((item) => {
      const handler = knownNameOf(this.#engine.setup.definition, item.handler);
      return handler === item.handler ? item : { ...item, handler };
    });
  }

  async #callHook(note: Note): Promise<void> {
    if (note.type !== 'dead-letter') return;
    const { deadLetterId: id, participant, handler, sagaId, event, cause } = note;
    try {
      await this.#hooks.onDeadLetter?.({ id, participant, handler, sagaId, event, cause });
    } catch (error) {
      this.#engine.setup.log.error({ err: error, sagaId }, 'onDeadLetter threw');
    }
  }

  #health(): Health {
    const { stalledMs } = this.#dispatcher;
    const consuming = this.#subscription.problem();
    const problems = [
      ...(this.#stopped ? ['stopping'] : []),
      ...this.#troubles.list(),
      ...(consuming ? [`consuming: ${consuming}`] : []),
      ...(stalledMs > 2 * this.#settings.handlerTimeoutMs + FAREWELL_MS
        ? [`handling: no job has finished for ${Math.round(stalledMs / 1000)} s`]
        : []),
    ];
    return { ready: problems.length === 0, problems };
  }

  async #stop(): Promise<void> {
    const { database, log, timers } = this.#engine.setup;
    this.#subscription.pause();
    this.#stopping.abort();
    this.#unwatch?.();
    const feeders = [this.#scheduler, this.#intake, this.#endings, this.#recovery, ...this.#chores].map(
      (part) => part?.stop(),
    );
    await timers.within(this.#settings.handlerTimeoutMs + FAREWELL_MS, this.#dispatcher.stop());
    await timers.within(
      FAREWELL_MS,
      Promise.allSettled([...feeders, this.#relay.stop(), this.#guard.stop()]),
    );
    await this.#subscription.close();
    await this.#transport.close();
    await timers.within(FAREWELL_MS, this.#positions.stop());
    await timers.within(FAREWELL_MS, database.close());
    log.info('stopped');
  }
}
