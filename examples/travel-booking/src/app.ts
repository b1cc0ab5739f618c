// What the application's own routes call. The transactions are Kysely's, and the saga joins them.
import { kyselyAdapter } from '@quadrille/adapters/kysely';
import type { Cluster, Ending, RunningParticipant, StartOptions } from '@quadrille/core';
import type { Kysely, Transaction } from 'kysely';
import type { Tables } from './database.ts';
import { approval, booking, travel } from './saga.ts';
import type { Suppliers } from './suppliers.ts';

type Sagas = RunningParticipant<Transaction<Tables>>;
type Options = Cluster & Pick<StartOptions, 'consumerGroup' | 'logger'>;

export function startSagas(db: Kysely<Tables>, suppliers: Suppliers, options: Options): Promise<Sagas> {
  return travel.start({ ...options, database: kyselyAdapter(db), deps: suppliers, groupCommit: true });
}

export class Trips {
  readonly #db: Kysely<Tables>;
  readonly #sagas: Sagas;

  constructor(db: Kysely<Tables>, sagas: Sagas) {
    this.#db = db;
    this.#sagas = sagas;
  }

  request(id: string, destination: string): Promise<void> {
    return this.#db.transaction().execute(async (tx) => {
      await tx.insertInto('trips').values({ id, destination }).execute();
      await this.#sagas.begin(tx, booking, id, { destination });
    });
  }

  /** The managers' inbox. */
  async awaitingApproval(): Promise<string[]> {
    const rows = await this.#db.selectFrom('approvals').select('trip_id').execute();
    return rows.map((row) => row.trip_id);
  }

  decide(id: string, approved: boolean): Promise<'applied' | 'too-late'> {
    return this.#db.transaction().execute((tx) =>
      this.#sagas.resolve(tx, approval, id, async ({ data: { flight, hotel }, succeed, refuse }) => {
        if (!approved) return refuse({ reason: 'A manager turned the trip down.' });
        await tx.deleteFrom('approvals').where('trip_id', '=', id).execute();
        return succeed({ totalCents: flight.priceCents + hotel.priceCents });
      }),
    );
  }

  cancel(id: string): Promise<Ending> {
    const reason = 'The traveller cancelled.';
    return this.#db.transaction().execute((tx) => this.#sagas.cancel(tx, booking, id, reason));
  }
}
