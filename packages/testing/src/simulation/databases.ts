import type { Definition } from '@quadrille/core/internal/flows';
import { type Connect, ScratchDatabase } from '../scratch/scratch-database.ts';
import type { PostgresServer } from '../stack/postgres.ts';

/** The scratch databases of one simulation. Creating one is slow, so every run uses the same. */
export class Databases {
  readonly #server: PostgresServer;
  readonly #made = new Map<string, Promise<ScratchDatabase>>();

  constructor(server: PostgresServer) {
    this.#server = server;
  }

  of(definition: Definition, connect: Connect<unknown> | undefined): Promise<ScratchDatabase> {
    // Participants with no tables of their own have nothing to keep apart.
    const key = (definition.migrations ?? connect) ? definition.name : '';
    const scratch = this.#made.get(key) ?? ScratchDatabase.create(this.#server, definition, connect);
    this.#made.set(key, scratch);
    return scratch;
  }

  async drop(): Promise<void> {
    const made = await Promise.all([...this.#made.values()].map((scratch) => scratch.catch(() => undefined)));
    await Promise.all(made.map(async (scratch) => scratch?.drop()));
  }
}
