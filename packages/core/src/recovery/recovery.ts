import type { Engine } from '../engine/engine.ts';
import { Output } from '../engine/unit/output.ts';
import type { Activity } from '../telemetry/activity.ts';
import { messageOf, Unavailable } from '../errors.ts';
import type { Troubles } from '../telemetry/troubles.ts';
import { readUpcoming } from '../store/due.ts';
import type { Loop } from '../timing.ts';
import type { Transport } from '../transport/transport.ts';
import { Comparison } from './comparison.ts';
import { IN_RECOVERY, originsOf, RECOVERING } from '../engine/unit/standing.ts';
import { finishMark, type Mark, takeMark } from './mark.ts';
import { recoverableOf } from './origins/origins.ts';
import type { Topics } from './origins/recoverable.ts';

const WATCH_MS = 1000;
/** Keeping up with the topics leaves a recovery only the time since the backup to read. */
const COMPARE_EVERY_MS = 30_000;
/** An instance that committed an ending in the database that is gone may still be sending it. */
const SETTLE_MS = 2000;
/** The longest that a start waits: for a recovery, and otherwise for a first comparison if deadlines are overdue. */
const START_WAIT_MS = { recovering: 10_000, overdue: 2000 };
const FIRST_START = 'The database is new, so no saga ends until the topics have been searched for endings.';

/** Notices that an origin's database is behind the topics, and ends the hold on endings once it has caught up. */
export class Recovery<Tx> {
  readonly #engine: Engine<Tx>;
  readonly #troubles: Troubles;
  readonly #topics: Topics;
  readonly #stopping = new AbortController();
  readonly #watching: Loop;
  #compareAt = 0;
  #failures = 0;
  /** Why no saga ends, while none does. */
  #hold: string | undefined;
  #onPause = (): void => {};

  /** It closes `transport` when it stops. */
  constructor(engine: Engine<Tx>, troubles: Troubles, transport: Transport, topicFor: Topics['topicFor']) {
    this.#engine = engine;
    this.#watching = engine.setup.timers.loop(() => this.#watch());
    this.#troubles = troubles;
    this.#topics = { transport, topicFor, signal: this.#stopping.signal };
  }

  /**
   * Lets a short recovery finish before any work begins, and a restore that left no trace show before
   * the deadlines that it brought back. It does not wait for a Kafka that refuses connections.
   */
  async start(): Promise<void> {
    const { database, definition } = this.#engine.setup;
    const origins = originsOf(definition).map(({ name, flow }) => ({ name, flowVersion: flow.version }));
    if (origins.length === 0) return;
    const { beganAt } = await takeMark(database, definition.name);
    const upcoming = await readUpcoming(database, definition.name, origins);
    const paused = new Promise<void>((resolve) => (this.#onPause = resolve));
    this.#watching.wake();
    const overdue = upcoming.some(({ deadline }) => (deadline ?? 1) <= 0);
    if (beganAt || overdue)
      await this.#engine.setup.timers.within(START_WAIT_MS[beganAt ? 'recovering' : 'overdue'], paused);
  }

  observe({ cause }: Activity): void {
    if (cause?.kind !== RECOVERING || this.#failures > 0) return;
    this.#compareAt = 0;
    this.#watching.wake(50);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#watching.stop(), this.#topics.transport.close()]);
  }

  async #watch(): Promise<number> {
    const { database, definition } = this.#engine.setup;
    try {
      const mark = await takeMark(database, definition.name);
      this.#show(mark.beganAt !== null, mark.reason);
      const isDue = mark.beganAt !== null || this.#engine.setup.timers.elapsed() >= this.#compareAt;
      if (isDue && !(await this.#compare(mark))) return 0;
      if (isDue) this.#failures = 0;
    } catch (error) {
      this.#onFailure(error);
    }
    this.#onPause();
    return WATCH_MS;
  }

  /** False if a recovery has begun or ended meanwhile. */
  async #compare(mark: Mark): Promise<boolean> {
    const { setup } = this.#engine;
    const { participant, reason } = mark;
    const pass = (from: Mark): Promise<void> =>
      new Comparison(this.#engine, this.#topics, from, () => this.#show(true)).run();
    this.#compareAt = this.#engine.setup.timers.elapsed() + COMPARE_EVERY_MS;
    await pass(mark);
    if (reason && reason !== 'empty') {
      await this.#engine.setup.timers.pause(SETTLE_MS, this.#stopping.signal);
      await pass({ ...mark, offsets: (await takeMark(setup.database, participant)).offsets });
    }
    const origins = reason ? originsOf(setup.definition).map(recoverableOf) : [];
    for (const origin of origins) await origin.gather?.(setup, this.#topics);

    const tally = await setup.database.transaction(async (session) => {
      const found = await finishMark(session, mark);
      if (found) for (const origin of origins) origin.resume?.(session, participant);
      // Every first start has an empty database, and that is no news.
      if (!found || !reason || (reason === 'empty' && found.adopted + found.forgotten === 0)) return found;
      const output = new Output(setup, session);
      const handler = originsOf(setup.definition)
        .map(({ name }) => name)
        .join(', ');
      output.note({ type: 'origin-recovered', handler, sagaId: null, reason, ...found });
      output.flush();
      session.afterCommit.push(() =>
        setup.log.warn({ reason, ...found }, 'adopted the endings on the topics'),
      );
      return found;
    });
    if (tally) this.#show(false);
    return tally !== undefined;
  }

  #show(recovering: boolean, reason?: Mark['reason']): void {
    if (!recovering) {
      this.#hold = undefined;
      this.#troubles.end(RECOVERING);
    } else if (!this.#hold) {
      this.#hold = reason === 'empty' ? FIRST_START : IN_RECOVERY;
      this.#troubles.begin(RECOVERING, this.#hold, reason === 'empty' ? 'info' : 'warn');
    }
  }

  #onFailure(error: unknown): void {
    if (this.#stopping.signal.aborted) return;
    this.#compareAt =
      this.#engine.setup.timers.elapsed() + this.#engine.setup.timers.backoffMs(++this.#failures, 5000, 500);
    if (this.#hold) this.#troubles.begin(RECOVERING, `${this.#hold} ${messageOf(error)}`);
    // Other parts report an outage. Anything else, such as a topic that may not be read, would stop a recovery.
    const level = error instanceof Unavailable || this.#failures > 1 ? 'debug' : 'warn';
    this.#engine.setup.log[level]({ err: error }, 'cannot compare the database with the topics');
  }
}
