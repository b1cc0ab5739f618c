// A Postgres client, and migrations. For Quadrille's own packages: not a public API.

export { migrate, migrateDatabase } from '../database/migrate.ts';
export { Postgres } from '../database/postgres.ts';
export type { Queryable } from '../database/session.ts';
