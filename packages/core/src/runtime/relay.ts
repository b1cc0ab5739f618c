import type { Setup } from '../engine/setup.ts';
import type { OutboxRow } from '../store/outbox.ts';
import { pendingEvents } from '../store/outbox-pending.ts';
import type { Transport } from '../transport/transport.ts';
import { JOURNAL_TOPIC } from '../wire/journal.ts';
import type { Loop } from '../timing.ts';
import { TopicRelay } from './topic-relay.ts';
import type { Troubles } from '../telemetry/troubles.ts';

const SWEEP_MS = 1000;
const FIRST_LOOK_MS = 5;
/** No saga waits for a note, so they gather. */
const NOTE_DELAY_MS = 200;

/** Publishes the outbox: at once for commits that this process sees, and by sweeping for the rest. */
export class Relay<Tx> {
  readonly #setup: Setup<Tx>;
  readonly #open: (event: string) => TopicRelay<Tx>;
  readonly #topics = new Map<string, TopicRelay<Tx>>();
  readonly #sweeping: Loop;
  readonly #gathered = new Map<string, OutboxRow[]>();
  #endLinger: (() => void) | undefined;
  #sweepMs = SWEEP_MS;
  #oldest: number | undefined;
  #stopped = false;

  constructor(
    setup: Setup<Tx>,
    transport: Transport,
    troubles: Troubles,
    topicFor: (name: string) => string,
  ) {
    this.#setup = setup;
    this.#sweeping = setup.timers.loop(() => this.#sweep());
    this.#open = (event) => new TopicRelay(setup, transport, troubles, event, topicFor(event));
    this.#sweeping.wake();
  }

  /** How long the oldest row has waited, as of the last sweep. */
  get ageMs(): number {
    return this.#oldest === undefined ? 0 : Math.max(0, this.#setup.now() - this.#oldest);
  }

  /** The rows may wait `lingerMs` for those of the next commits. */
  onCommitted(rows: readonly OutboxRow[], lingerMs: number): void {
    if (this.#stopped) return;
    for (const row of rows) {
      if (!row.solitary) this.#topic(row.event).wake(row.event === JOURNAL_TOPIC ? NOTE_DELAY_MS : 0);
      else if (!this.#gathered.get(row.event)?.push(row)) this.#gathered.set(row.event, [row]);
    }
    if (this.#gathered.size === 0) return;
    if (lingerMs > 0) this.#endLinger ??= this.#setup.timers.after(lingerMs, () => this.sendGathered());
    else this.sendGathered();
  }

  /** All topics go together, so that a reader of several wakes once. */
  sendGathered(): void {
    this.#endLinger?.();
    this.#endLinger = undefined;
    for (const [event, rows] of this.#gathered) this.#topic(event).sendFromMemory(rows);
    this.#gathered.clear();
  }

  /** A commit that will not be seen may be near: look soon, then less and less often. */
  expectCommit(): void {
    this.#sweepMs = FIRST_LOOK_MS;
    this.#sweeping.wake(FIRST_LOOK_MS);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.sendGathered();
    await this.#sweeping.stop();
    await Promise.all([...this.#topics.values()].map((topic) => topic.stop()));
  }

  #topic(event: string): TopicRelay<Tx> {
    const topic = this.#topics.get(event) ?? this.#open(event);
    this.#topics.set(event, topic);
    return topic;
  }

  async #sweep(): Promise<number> {
    // The scheduler is the one to report a database that is down.
    const pending = await pendingEvents(this.#setup.database, this.#setup.definition.name).catch(
      () => undefined,
    );
    if (pending) {
      for (const { event, due } of pending) if (due) this.#topic(event).wake();
      const times = pending.map(({ headers }) =>
        Date.parse((JSON.parse(headers) as { ce_time: string }).ce_time),
      );
      this.#oldest = times.length > 0 ? Math.min(...times) : undefined;
    }
    this.#sweepMs = Math.min(SWEEP_MS, this.#sweepMs * 2);
    return this.#sweepMs;
  }
}
