import type { Delivery } from '../transport/transport.ts';
import type { Command } from '../wire/journal.ts';

/** Commands share the fetch window with events, so a redrive of thousands must pass through it quickly. */
const MAX_BATCH = 500;

/** Applies operators' commands in their order, many to a transaction. */
export class CommandQueue {
  readonly #apply: (commands: readonly Command[]) => Promise<boolean>;
  readonly #waiting: { command: Command; delivery: Delivery }[] = [];
  #draining: Promise<void> | undefined;

  /** `apply` never throws, and resolves to false if the participant stopped first. */
  constructor(apply: (commands: readonly Command[]) => Promise<boolean>) {
    this.#apply = apply;
  }

  add(command: Command, delivery: Delivery): void {
    this.#waiting.push({ command, delivery });
    // A turn later, so that the rest of the same fetch joins it.
    this.#draining ??= Promise.resolve().then(() => this.#drain());
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, MAX_BATCH);
      const applied = await this.#apply(batch.map(({ command }) => command));
      if (applied) for (const { delivery } of batch) delivery.settle();
    }
    this.#draining = undefined;
  }
}
