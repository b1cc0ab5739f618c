import { kyselyAdapter } from '@quadrille/adapters/kysely';
import { CamelCasePlugin, Kysely, PostgresDialect, sql, type Transaction } from 'kysely';
import { BOOKED_AT, type Library, poolOn } from './library.ts';

interface Tables {
  trips: { id: string; bookedAt: Date };
}

export function open(url: string): Library<Transaction<Tables>> {
  const dialect = new PostgresDialect({ pool: poolOn(url) });
  const db = new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
  return {
    adapter: kyselyAdapter(db),
    execute: (tx, text) => sql.raw(text).execute(tx),
    close: () => db.destroy(),
    own: (work) => db.transaction().execute(work),
    async book(tx, id) {
      const insert = tx.insertInto('trips').values({ id, bookedAt: BOOKED_AT });
      return (await insert.returningAll().executeTakeFirst())?.bookedAt;
    },
  };
}
