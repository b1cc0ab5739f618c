import pg from 'pg';

export async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  // A broken connection also rejects the query; without a listener it would end the process.
  client.on('error', () => {});
  await client.connect();
  return client;
}

/** Runs one statement on a connection of its own, so that nothing is left to close or to go stale. */
export async function queryOnce<Row>(
  url: string,
  sql: string,
  params: readonly unknown[] = [],
): Promise<Row[]> {
  const client = await connect(url);
  try {
    return (await client.query<Row & pg.QueryResultRow>(sql, [...params])).rows;
  } finally {
    await client.end();
  }
}

export function withDatabase(url: string, name: string): string {
  const other = new URL(url);
  other.pathname = `/${encodeURIComponent(name)}`;
  return other.href;
}

/** Somewhere to have databases. */
export interface PostgresServer {
  urlOf(name: string): string;
  /** Creates the database unless it exists. Each setting, such as `work_mem=1MB`, applies to all its sessions. */
  ensure(name: string, settings?: readonly string[]): Promise<void>;
  /** Cuts off whoever is connected. Does nothing if there is no such database. */
  drop(name: string): Promise<void>;
}

export function postgresAt(url: string): PostgresServer {
  return {
    urlOf: (name) => withDatabase(url, name),
    async ensure(name, settings = []) {
      const client = await connect(url);
      try {
        await ensureDatabase(client, name);
        for (const setting of settings)
          await client.query(`ALTER DATABASE ${pg.escapeIdentifier(name)} SET ${setting}`);
      } finally {
        await client.end();
      }
    },
    drop: (name) => dropDatabase(url, name),
  };
}

async function ensureDatabase(client: pg.Client, name: string): Promise<void> {
  const exists = async (): Promise<boolean> =>
    (await client.query('SELECT FROM pg_database WHERE datname = $1', [name])).rows.length > 0;
  if (await exists()) return;
  try {
    await client.query(`CREATE DATABASE ${pg.escapeIdentifier(name)}`);
  } catch (error) {
    // Another process may have been quicker.
    if (!(await exists())) throw error;
  }
}

async function dropDatabase(url: string, name: string): Promise<void> {
  await queryOnce(url, `DROP DATABASE IF EXISTS ${pg.escapeIdentifier(name)} WITH (FORCE)`);
}
