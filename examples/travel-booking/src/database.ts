// The application's own database, as it was before it had sagas.
import { type Generated, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';

export interface Tables {
  trips: {
    id: string;
    destination: string;
    status: Generated<'pending' | 'confirmed' | 'cancelled'>;
    reason: string | null;
    receipt: string | null;
  };
  /** The managers' inbox. */
  approvals: { trip_id: string; total_cents: number };
}

export async function openDatabase(connectionString: string): Promise<Kysely<Tables>> {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 5000 });
  // Without both listeners, a lost connection ends the process. The query that it fails reports it.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });

  await db.schema
    .createTable('trips')
    .ifNotExists()
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('destination', 'text', (column) => column.notNull())
    .addColumn('status', 'text', (column) => column.notNull().defaultTo('pending'))
    .addColumn('reason', 'text')
    .addColumn('receipt', 'text')
    .execute();
  await db.schema
    .createTable('approvals')
    .ifNotExists()
    .addColumn('trip_id', 'text', (column) => column.primaryKey())
    .addColumn('total_cents', 'integer', (column) => column.notNull())
    .execute();
  return db;
}
