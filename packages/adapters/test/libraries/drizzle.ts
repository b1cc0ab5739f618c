import { drizzleAdapter, type DrizzleTransaction } from '@quadrille/adapters/drizzle';
import { eq, sql } from 'drizzle-orm';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import { pgTable, text, timestamp } from 'drizzle-orm/pg-core';
import { BOOKED_AT, type Library, poolOn } from './library.ts';

const trips = pgTable('trips', {
  id: text().primaryKey(),
  bookedAt: timestamp({ withTimezone: true }).notNull(),
});

export function open(url: string): Library<DrizzleTransaction<NodePgDatabase<{ trips: typeof trips }>>> {
  const db = drizzle(poolOn(url), { schema: { trips }, casing: 'snake_case' });
  return {
    adapter: drizzleAdapter(db),
    execute: (tx, statement) => tx.execute(sql.raw(statement)),
    close: () => db.$client.end(),
    own: (work) => db.transaction(work),
    async book(tx, id) {
      await tx.transaction((nested) => nested.insert(trips).values({ id, bookedAt: BOOKED_AT }));
      return (await tx.query.trips.findFirst({ where: eq(trips.id, id) }))?.bookedAt;
    },
  };
}
