import type { Ending } from '../declare/origin.ts';
import type { Setup } from '../engine/setup.ts';
import type { Activity } from '../telemetry/activity.ts';
import { keyOf } from '../engine/unit/task-board.ts';
import { type Key, readSnapshot } from '../store/states.ts';
import type { Loop } from '../timing.ts';

const FIRST_LOOK_MS = 50;
const LONGEST_PAUSE_MS = 1000;

interface Waiter extends Key {
  readonly since: number;
  readonly end: (ending?: Ending) => void;
  lookAt: number;
}

/** Those who wait for sagas to end. An ending here is heard at once; one on another instance is looked up. */
export class Endings<Tx> {
  readonly #setup: Setup<Tx>;
  readonly #waiters = new Map<string, Set<Waiter>>();
  readonly #looking: Loop;
  #stopped = false;

  constructor(setup: Setup<Tx>) {
    this.#setup = setup;
    this.#looking = setup.timers.loop(() => this.#look());
  }

  wait({ sagaId, handler }: Key, signal?: AbortSignal): Promise<Ending | undefined> {
    if (this.#stopped || signal?.aborted) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const key = keyOf({ sagaId, handler });
      const waiters = this.#waiters.get(key) ?? new Set();
      const giveUp = (): void => waiter.end();
      const end = (ending?: Ending): void => {
        signal?.removeEventListener('abort', giveUp);
        if (waiters.delete(waiter) && waiters.size === 0) this.#waiters.delete(key);
        resolve(ending);
      };
      const since = this.#setup.timers.elapsed();
      const waiter: Waiter = { sagaId, handler, since, end, lookAt: since + FIRST_LOOK_MS };
      this.#waiters.set(key, waiters.add(waiter));
      signal?.addEventListener('abort', giveUp);
      this.#looking.wake(FIRST_LOOK_MS + 1);
    });
  }

  observe(activity: Activity): void {
    if (this.#waiters.size === 0) return;
    if (activity.action === 'complete') this.#end(activity, 'completed');
    else if (activity.action === 'cancel') this.#end(activity, 'cancelled');
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    for (const waiter of this.#all()) waiter.end();
    await this.#looking.stop();
  }

  #all(): Waiter[] {
    return [...this.#waiters.values()].flatMap((waiters) => [...waiters]);
  }

  #end(key: Key, ending: Ending): void {
    for (const waiter of this.#waiters.get(keyOf(key)) ?? []) waiter.end(ending);
  }

  async #look(): Promise<number> {
    const now = this.#setup.timers.elapsed();
    const due = this.#all().filter((waiter) => waiter.lookAt <= now);
    for (const waiter of due) waiter.lookAt = now + Math.min(LONGEST_PAUSE_MS, now - waiter.since);
    const { database, definition } = this.#setup;
    const found =
      due.length > 0 ? await readSnapshot(database, definition.name, due).catch(() => undefined) : undefined;
    for (const row of found?.states ?? []) if (row.status !== 'running') this.#end(row, row.status as Ending);
    return this.#waiters.size > 0 ? FIRST_LOOK_MS : Infinity;
  }
}
