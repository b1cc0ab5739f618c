import { QuadrilleError } from '../errors.ts';
import type { Queryable } from './session.ts';

/** The first that has `as materialized`. */
const OLDEST = 12;

/** An older server might take the migrations, and then fail in the middle of a saga. */
export async function requireSupportedPostgres(database: Queryable): Promise<void> {
  const [server] = await database.query<{ number: string; name: string }>(
    `select current_setting('server_version_num') as number, current_setting('server_version') as name`,
  );
  if (!server || Number(server.number) >= OLDEST * 10_000) return;
  throw new QuadrilleError(
    'INVALID_CONFIGURATION',
    `This database runs Postgres ${server.name}, and Quadrille needs ${OLDEST} or later. Upgrade the server.`,
  );
}
