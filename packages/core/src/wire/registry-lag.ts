import { pause } from '../timing.ts';
import { type SchemaId, UnreadableRecord } from './codec.ts';

const WAITS_MS = [0, 100, 400, 1500];
const HURRIED_WAITS_MS = [0, 0];
const HURRY_MS = 10_000;
const REMEMBERED_IDS = 1000;

/** The node that answered does not have a schema. One that is further ahead may. */
export class SchemaNotFound extends UnreadableRecord {
  constructor(message: string) {
    super('unknown-schema', message);
  }
}

/**
 * A registry's nodes learn of a new schema one after another, so a record can arrive before the node that is asked
 * has its schema. This asks again for two seconds, without letting a flood of bad records cost that much each.
 */
export class RegistryLag {
  readonly #waitedFor = new Set<SchemaId>();
  #hurryUntil = 0;

  async outlast<Answer>(id: SchemaId, ask: () => Promise<Answer>): Promise<Answer> {
    if (this.#waitedFor.has(id)) return ask();
    const isHurried = performance.now() < this.#hurryUntil;
    const waits = [...(isHurried ? HURRIED_WAITS_MS : WAITS_MS)];
    for (;;) {
      try {
        return await ask();
      } catch (error) {
        if (!(error instanceof SchemaNotFound)) throw error;
        const waitMs = waits.shift();
        if (waitMs === undefined) {
          if (!isHurried) this.#giveUp(id);
          throw error;
        }
        await pause(waitMs);
      }
    }
  }

  #giveUp(id: SchemaId): void {
    if (this.#waitedFor.size === REMEMBERED_IDS) this.#waitedFor.clear();
    this.#waitedFor.add(id);
    this.#hurryUntil = performance.now() + HURRY_MS;
  }
}
